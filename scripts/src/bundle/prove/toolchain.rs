//! The compilers on this machine.

use crate::build::{Cargo, config};
use crate::bundle::read::packages::Metadata;
use crate::workspace::files::list;
use crate::workspace::judges::RustVersion;
use anyhow::{Context, Result};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone)]
pub struct Rustc {
    pub path: PathBuf,
    pub version: RustVersion,
    host: String,
}

pub struct Toolchains {
    pub of_workspace: Rustc,
    /// The judge's version, if it is installed.
    pub of_judge: Option<Rustc>,
}

impl Toolchains {
    /// Cargo must be told the host that rustc names; the search for the other goes on meanwhile.
    pub fn with_metadata(cargo: &Cargo, version: RustVersion) -> Result<(Toolchains, Metadata)> {
        std::thread::scope(|scope| {
            let search = scope.spawn(|| Rustc::installed(version, cargo));
            let used_by_cargo = env::var_os("RUSTC").unwrap_or("rustc".into());
            let of_workspace = Rustc::at(Path::new(&used_by_cargo), cargo)?;
            let metadata = Metadata::load(cargo, &of_workspace.host)?;
            let of_judge = search.join().expect("it does not panic");
            Ok((Toolchains { of_workspace, of_judge }, metadata))
        })
    }
}

impl Rustc {
    /// Looks among rustup's toolchains, and then at every `rustc` on the PATH.
    fn installed(version: RustVersion, cargo: &Cargo) -> Option<Rustc> {
        let toolchains = config::home("RUSTUP_HOME", ".rustup").join("toolchains");
        let mut names = list(&toolchains).unwrap_or_default();
        names.retain(|name| RustVersion::try_from(name.clone()) == Ok(version));
        let named = names.iter().map(|name| toolchains.join(name).join("bin"));
        let path = env::var_os("PATH").unwrap_or_default();
        // Beside rustup stands only its proxy, which has been asked already.
        let on_path = env::split_paths(&path).filter(|folder| !folder.join("rustup").exists());
        let files = named.chain(on_path).map(|folder| folder.join("rustc"));
        let compilers = files.filter(|file| file.is_file()).map(|file| Rustc::at(&file, cargo));
        compilers.flatten().find(|rustc| rustc.version == version)
    }

    fn at(path: &Path, cargo: &Cargo) -> Result<Rustc> {
        let said = cargo.run(Command::new(path).arg("-vV").current_dir(cargo.root))?.stdout;
        let field = |name: &str| said.lines().find_map(|line| line.strip_prefix(name));
        let (release, host) =
            field("release: ").zip(field("host: ")).context("`rustc -vV` gives no version")?;
        let version = RustVersion::try_from(release.to_owned()).map_err(anyhow::Error::msg)?;
        Ok(Rustc { path: path.into(), version, host: host.into() })
    }
}
