//! Builds the companions in C++ and Python.

use super::cargo::{Cargo, Event};
use super::freshness::Artifact;
use super::messages::Diagnostic;
use super::rust::Made;
use crate::process::{Finished, Subprocess};
use crate::text::{fingerprint, shell_word};
use crate::workspace::changes::FilesRead;
use crate::workspace::files;
use crate::workspace::problem::{Language, Source};
use anyhow::Result;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

/// Prints the interpreter's own path if the file compiles. A version manager's `python3` is often
/// a script, which would add tens of milliseconds to every run.
const PYTHON_CHECK: &str = "import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
print(sys.executable)";

pub struct Foreign<'a> {
    pub cargo: Cargo<'a>,
    pub source: &'a Source,
    /// A folder that lasts as long as this run.
    pub scratch: &'a Path,
}

impl Foreign<'_> {
    pub fn build(&self, files_read: &mut FilesRead) -> Result<Made> {
        if self.source.language == Language::Python {
            return self.python_launcher();
        }
        let old = self.cpp_artifact(true)?;
        files_read.note(old.sources.iter().cloned());
        if old.is_current(SystemTime::now())? {
            return Ok(Made::Program { executable: old.path, warnings: Vec::new() });
        }
        (self.cargo.tell)(Event::Working(&format!("Compiling {}", self.source.path.display())));
        let made = self.compile_cpp(&old.path);
        (self.cargo.tell)(Event::Idle);
        made
    }

    /// A shell script that runs the source, once its syntax is found sound.
    fn python_launcher(&self) -> Result<Made> {
        let mut check = Command::new("python3");
        check.args(["-I", "-c", PYTHON_CHECK]).arg(&self.source.path);
        let checked = self.run(&mut check, "install Python 3")?;
        if !checked.success {
            return Ok(Made::Errors(vec![Diagnostic::foreign_error(&checked.stderr)]));
        }
        let python = shell_word(checked.stdout.trim_end());
        let script = shell_word(&self.cargo.root.join(&self.source.path).to_string_lossy());
        let launcher = self.scratch.join(&self.source.target);
        // -B leaves no __pycache__ among the user's files.
        let text = format!("#!/bin/sh\nexec {python} -B {script} \"$@\"\n");
        files::replace(&launcher, text.as_bytes())?;
        fs::set_permissions(&launcher, fs::Permissions::from_mode(0o755))?;
        Ok(Made::Program { executable: launcher, warnings: Vec::new() })
    }

    /// Where the C++ source is built, and what it was last built from. Each compiler has its own.
    fn cpp_artifact(&self, was_skipped: bool) -> Result<Artifact> {
        let compiler = fingerprint(cpp_compiler().join(" ").as_bytes());
        let path = self.cargo.root.join(format!("target/cpp/{}-{compiler:x}", self.source.target));
        let mut inputs = vec![self.cargo.root.join(&self.source.path)];
        // The compiler lists what it included, but not a header that it looked for in vain.
        let folder = self.cargo.root.join(self.folder());
        let beside = files::list(&folder)?.into_iter();
        inputs.extend(beside.filter(|name| is_header(name)).map(|name| folder.join(name)));
        Ok(Artifact::at(path, inputs, self.cargo.root, was_skipped))
    }

    fn compile_cpp(&self, executable: &Path) -> Result<Made> {
        let started = SystemTime::now();
        fs::create_dir_all(self.cargo.root.join("target/cpp"))?;
        let compiler = cpp_compiler();
        let mut command = Command::new(&compiler[0]);
        command.args(&compiler[1..]).env("TMPDIR", self.scratch);
        if !compiler.iter().any(|word| word.starts_with("-std=")) {
            // C++20, by the name that older compilers know too.
            command.arg("-std=gnu++2a");
        }
        // Code from an editorial may read a local file, or print traces, unless it is on a judge.
        command.args(["-O2", "-w", "-DONLINE_JUDGE", "-I"]).arg(self.folder());
        command.args(["-MMD", "-MF"]).arg(executable.with_extension("d"));
        command.arg(&self.source.path).arg("-o").arg(executable);
        let compiled = self.run(&mut command, "install a C++ compiler, or name one in CXX")?;
        if !compiled.success {
            return Ok(Made::Errors(vec![Diagnostic::foreign_error(&compiled.stderr)]));
        }
        self.cpp_artifact(false)?.is_current(started)?;
        Ok(Made::Program { executable: executable.into(), warnings: Vec::new() })
    }

    fn folder(&self) -> &Path {
        self.source.path.parent().expect("a companion lies in its problem's folder")
    }

    /// A program that is not installed fails as if it had said so, and stops no other problem.
    fn run(&self, command: &mut Command, remedy: &str) -> Result<Finished> {
        match Subprocess::start(command.current_dir(self.cargo.root), self.cargo.cancel) {
            Ok(process) => process.finish(),
            Err(error) => {
                let stderr = format!("{error:#}\n{remedy}");
                Ok(Finished { success: false, stdout: String::new(), stderr })
            }
        }
    }
}

/// `CXX` is a program, or a program with arguments, such as `g++ -std=c++17`.
fn cpp_compiler() -> Vec<String> {
    let named = std::env::var("CXX").unwrap_or_default();
    if named.trim().is_empty() {
        vec!["c++".into()]
    } else if Path::new(&named).is_file() {
        vec![named]
    } else {
        named.split_whitespace().map(String::from).collect()
    }
}

fn is_header(name: &str) -> bool {
    [".h", ".hh", ".hpp", ".hxx"].iter().any(|ending| name.ends_with(ending))
}
