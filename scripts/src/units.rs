//! Sizes, durations and counts, as people write and read them.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// A number of bytes. KB, MB and GB are powers of 1024.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Size(pub u64);

impl Size {
    pub const fn mb(count: u64) -> Size {
        Size(count << 20)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Size, String> {
        let advice = "write a size such as \"64KB\", \"256MB\" or \"1GB\"";
        let (number, unit) = quantity(text).ok_or(advice)?;
        let shift = match unit.as_str() {
            "b" => 0,
            "kb" | "kib" => 10,
            "mb" | "mib" => 20,
            "gb" | "gib" => 30,
            _ => return Err(advice.into()),
        };
        let bytes = number * (1_u64 << shift) as f64;
        if (1.0..=1e13).contains(&bytes) { Ok(Size(bytes as u64)) } else { Err(advice.into()) }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let units = [(30, "GB"), (20, "MB"), (10, "KB")];
        let (shift, unit) = units.into_iter().find(|unit| self.0 >> unit.0 > 0).unwrap_or((0, "B"));
        let number = format!("{:.1}", self.0 as f64 / (1_u64 << shift) as f64);
        f.pad(&format!("{} {unit}", number.trim_end_matches(".0")))
    }
}

/// "unlimited" is more than any judge's memory limit lets a stack grow.
pub fn parse_stack(text: &str) -> Result<Size, String> {
    if text == "unlimited" { Ok(Size::mb(4096)) } else { text.parse() }
}

pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let seconds = quantity(text).and_then(|(number, unit)| match unit.as_str() {
        "ms" => Some(number / 1000.0),
        "s" => Some(number),
        "m" | "min" => Some(number * 60.0),
        _ => None,
    });
    let seconds = seconds.filter(|seconds| (0.001..=86_400.0).contains(seconds));
    let advice = "write a time such as \"500ms\", \"1.5s\" or \"2m\", from 1 ms to a day";
    seconds.map(Duration::from_secs_f64).ok_or_else(|| advice.into())
}

pub fn show_duration(time: Duration) -> String {
    match time.as_millis() {
        ms @ ..1000 => format!("{ms} ms"),
        ms => format!("{} s", (ms / 10) as f64 / 100.0),
    }
}

/// `1,234`.
pub fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 case`, `1,234 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

fn quantity(text: &str) -> Option<(f64, String)> {
    let (number, unit) = text.split_at(text.find(|c: char| c.is_alphabetic())?);
    Some((number.trim().parse().ok()?, unit.trim().to_lowercase()))
}
