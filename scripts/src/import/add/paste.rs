//! A case, or a whole statement, pasted at a prompt in a terminal.

use super::haul::Haul;
use crate::import::statement::{MOST_BYTES, Statement};
use crate::text::unix_lines;
use crate::workspace::cases::{Sample, Side};
use anyhow::{Result, ensure};
use std::io::Read;

/// A terminal silently drops the rest of a longer line.
const LONGEST_LINE: usize = if cfg!(target_os = "linux") { 4095 } else { 1023 };

/// `ask` tells the user what to paste next. A statement may come in the place of the input.
pub fn at_prompt(ask: impl Fn(Side)) -> Result<Haul> {
    ask(Side::Input);
    let input = pasted()?;
    let statement = Statement::read(input.clone())?;
    if statement.says_something() {
        // A long paragraph may lose its end at no cost, but a sample may not.
        for sample in &statement.samples {
            check_whole(&sample.input)?;
            check_whole(sample.answer.as_deref().unwrap_or_default())?;
        }
        return Ok(statement.into());
    }
    ensure!(!input.trim_ascii().is_empty(), "no input was pasted");
    check_whole(&input)?;
    ask(Side::Output);
    let answer = pasted()?;
    check_whole(&answer)?;
    let answer = Some(answer).filter(|answer| !answer.trim_ascii().is_empty());
    Ok(Haul { samples: vec![Sample { name: None, input, answer }], ..Haul::default() })
}

fn pasted() -> Result<Vec<u8>> {
    let mut text = Vec::new();
    std::io::stdin().take(MOST_BYTES.0 + 1).read_to_end(&mut text)?;
    ensure!(text.len() as u64 <= MOST_BYTES.0, "a paste may hold {MOST_BYTES}; {USE_FILES}");
    let mut text = unix_lines(text);
    text.truncate(text.trim_ascii_end().len());
    text.push(b'\n');
    Ok(text)
}

const USE_FILES: &str = "save the case as 1.in and 1.out, and add 1.in";

fn check_whole(text: &[u8]) -> Result<()> {
    let is_whole = text.split(|&byte| byte == b'\n').all(|line| line.len() < LONGEST_LINE);
    ensure!(is_whole, "the terminal cut a line at {LONGEST_LINE} bytes; {USE_FILES}");
    Ok(())
}
