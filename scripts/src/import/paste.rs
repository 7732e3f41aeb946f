//! A case, or a whole statement, pasted at a prompt in a terminal.

use super::archive::{MOST_BYTES, read_capped};
use super::{Haul, statement};
use crate::report::Screen;
use crate::text::unix_lines;
use crate::workspace::cases::Sample;
use anyhow::{Result, ensure};

/// A terminal silently drops the rest of a longer line.
const LONGEST_LINE: usize = if cfg!(target_os = "linux") { 4095 } else { 1023 };

pub fn prompt() -> Result<Haul> {
    let input = ask("the input, or a whole statement")?;
    let mut haul = statement::read(input.clone())?;
    if !haul.samples.is_empty() {
        return Ok(haul);
    }
    ensure!(!input.trim_ascii().is_empty(), "no input was pasted");
    let answer = Some(ask("the answer")?).filter(|answer| !answer.trim_ascii().is_empty());
    haul.samples.push(Sample { name: None, input, answer });
    Ok(haul)
}

fn ask(what: &str) -> Result<Vec<u8>> {
    Screen::Stderr.say(format!("Paste {what}; then Enter and Ctrl-D."));
    let mut text = unix_lines(read_capped(std::io::stdin(), MOST_BYTES.0)?);
    let whole = text.split(|&byte| byte == b'\n').all(|line| line.len() < LONGEST_LINE);
    ensure!(
        whole,
        "the terminal cut a line at {LONGEST_LINE} bytes; \
         save the case as 1.in and 1.out, and add 1.in"
    );
    text.truncate(text.trim_ascii_end().len());
    text.push(b'\n');
    Ok(text)
}
