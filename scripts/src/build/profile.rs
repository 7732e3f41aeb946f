//! The ways to build a program.

use crate::workspace::judges::Judge;
use std::env;
use std::process::Command;

#[derive(Clone, PartialEq)]
pub enum Profile {
    /// Optimised, with overflow checks.
    Dev,
    /// As `Dev`, with proconio as a judge builds it. Only then do `read_value!` and `AutoSource`
    /// wait for the end of the input, which stalls a dialogue.
    Dialogue,
    /// Unoptimised, with full debug information.
    Debugging,
    /// As a judge builds.
    Release { cfg: Vec<String>, lto: bool },
}

impl Profile {
    pub fn release_for(judge: &Judge) -> Profile {
        Profile::Release { cfg: judge.cfg.clone(), lto: judge.lto }
    }

    /// All by flags, so that it works with any manifest.
    pub fn apply(&self, cargo: &mut Command) {
        match self {
            Profile::Dev => {}
            Profile::Dialogue => {
                cargo.arg("--config=profile.dev.package.proconio.debug-assertions=false");
            }
            Profile::Debugging => {
                let settings = ["inherits='dev'", "opt-level=0", "debug=2"];
                cargo.args(settings.map(|setting| format!("--config=profile.debugging.{setting}")));
                cargo.arg("--profile=debugging");
            }
            Profile::Release { cfg, lto } => {
                cargo.arg("--release").args(lto.then_some("--config=profile.release.lto=true"));
                add_rustflags(cargo, cfg.iter().map(|name| format!("--cfg={name}")).collect());
            }
        }
    }
}

/// They reach a user's library too, as they will once it is bundled. Cargo takes its flags from
/// the first of three places that has any, so these go there.
fn add_rustflags(cargo: &mut Command, flags: Vec<String>) {
    if flags.is_empty() {
        return;
    }
    for (variable, between) in [("CARGO_ENCODED_RUSTFLAGS", "\x1f"), ("RUSTFLAGS", " ")] {
        if let Ok(own) = env::var(variable) {
            let all = own.split(between).filter(|flag| !flag.is_empty()).map(str::to_owned);
            cargo.env(variable, all.chain(flags).collect::<Vec<_>>().join(between));
            return;
        }
    }
    let list = toml_edit::Array::from_iter(flags);
    cargo.arg(format!("--config=target.'cfg(all())'.rustflags={list}"));
}
