#[derive(clap::Args)]
pub struct Args {}
pub fn run<T>(_: &Args, _: &T) -> anyhow::Result<crate::verdict::Status> {
    todo!()
}
