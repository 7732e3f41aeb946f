//! Small pieces cut from large texts, enough to explain a verdict.

use std::fs::File;
use std::io::Result;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

/// How much of a run's texts a judgement holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    /// A screenful of each, and of a run that passes only its stderr.
    Brief,
    /// All of each, up to a limit.
    Whole,
}

impl Keep {
    pub fn bytes(self) -> u64 {
        if self == Keep::Whole { 64 << 10 } else { 8 << 10 }
    }
}

/// The start or the end of a text.
#[derive(Clone, Default)]
pub struct Snippet {
    pub bytes: Vec<u8>,
    pub left_out: u64,
    /// Where all of it can be read, if anywhere.
    pub file: Option<PathBuf>,
}

impl Snippet {
    pub fn head(file: &File, most: u64) -> Result<Snippet> {
        Snippet::cut(file, most, false)
    }

    pub fn tail(file: &File, most: u64) -> Result<Snippet> {
        Snippet::cut(file, most, true)
    }

    pub fn head_of(text: &[u8], most: u64) -> Snippet {
        let (head, rest) = text.split_at(text.len().min(most as usize));
        Snippet { bytes: head.into(), left_out: rest.len() as u64, file: None }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    fn cut(file: &File, most: u64, from_end: bool) -> Result<Snippet> {
        let length = file.metadata()?.len();
        let mut bytes = vec![0; length.min(most) as usize];
        let left_out = length.saturating_sub(most);
        file.read_exact_at(&mut bytes, if from_end { left_out } else { 0 })?;
        Ok(Snippet { bytes, left_out, file: None })
    }
}

pub fn read_whole(file: &File) -> Result<Vec<u8>> {
    Ok(Snippet::head(file, u64::MAX)?.bytes)
}
