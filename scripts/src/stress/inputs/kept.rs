//! A find that is no case. It lies in `target/largest/`, and is the first input of the next run.

use super::supply::{Input, Made, Maker, Supply};
use crate::text::fingerprint;
use crate::workspace::model::Drawable;
use crate::workspace::problem::{Problem, Role};
use crate::workspace::{Workspace, files};
use anyhow::Result;
use std::fs;
use std::path::PathBuf;

/// `NAME.in`; `NAME.out`, if there is an answer; and `NAME.about`, whose lines are the input's name
/// and a seal over the input and the reference that answered it.
pub struct KeptFiles<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
}

/// A supply of that one input.
pub struct Kept(Input);

impl Supply for Kept {
    fn maker(&self) -> Maker<'_> {
        Box::new(|_| Ok(Made::Input(self.0.clone())))
    }
}

impl KeptFiles<'_> {
    /// Of the input, from the workspace's root.
    pub fn path(&self) -> PathBuf {
        PathBuf::from(format!("target/largest/{}.in", self.problem.name))
    }

    fn file(&self, extension: &str) -> PathBuf {
        self.workspace.root.join(self.path()).with_extension(extension)
    }

    fn seal(&self, text: &[u8]) -> String {
        let reference = self.problem.companion(Role::Reference);
        let code = reference.and_then(|source| self.workspace.read(&source.path).ok());
        format!("{:x} {:x}", fingerprint(text), fingerprint(code.unwrap_or_default().as_bytes()))
    }

    pub fn write(&self, input: &Input) -> Result<()> {
        for extension in ["about", "out", "in"] {
            let _ = fs::remove_file(self.file(extension));
        }
        files::replace(&self.file("in"), &input.text)?;
        if let Some(answer) = &input.answer {
            files::replace(&self.file("out"), answer)?;
        }
        let about = format!("{}\n{}\n", input.name, self.seal(&input.text));
        files::replace(&self.file("about"), about.as_bytes())
    }

    /// None if nothing is kept, or if what is kept no longer fits the header.
    pub fn read(&self, rules: Option<&Drawable>) -> Option<Kept> {
        let text = fs::read(self.file("in")).ok()?;
        if rules.is_some_and(|rules| rules.notation.read(&rules.model.shape, &text).is_err()) {
            return None;
        }
        let about = fs::read_to_string(self.file("about")).unwrap_or_default();
        let mut lines = about.lines();
        let name = lines.next().unwrap_or_default().into();
        let mut answer = None;
        if lines.next() == Some(&self.seal(&text)) {
            answer = fs::read(self.file("out")).ok();
        }
        Input { text, name, answer, ..Input::default() }.checked(rules).input().map(Kept)
    }
}
