//! Texts as lines that fit the terminal. What nearly fits is not clipped.

use crate::text::{clip, visible, width};
use crate::units::{Size, count};
use crate::verdict::compare::excerpt::{Excerpt, ExcerptLine};
use crate::verdict::snippet::Snippet;

/// The room for one text.
#[derive(Clone, Copy)]
pub struct Room {
    pub columns: usize,
    /// A text of no more lines than this is shown whole.
    pub whole: usize,
    /// Of a longer one, this many.
    pub part: usize,
}

impl Room {
    pub const UNLIMITED: Room =
        Room { columns: usize::MAX / 2, whole: usize::MAX, part: usize::MAX };

    fn taken(self, snippet: &Snippet, lines: usize) -> usize {
        if snippet.left_out == 0 && lines <= self.whole { lines } else { lines.min(self.part) }
    }

    /// A line that is a little too wide wraps, which hides nothing.
    pub fn fit(self, line: &str) -> String {
        if width(line) <= self.columns + self.columns / 4 {
            line.into()
        } else {
            clip(line, self.columns - 1)
        }
    }

    fn show(self, line: &[u8]) -> String {
        let line = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line);
        self.fit(&line.split(|&byte| byte == b'\t').map(visible).collect::<Vec<_>>().join("\\t"))
    }
}

fn split(snippet: &Snippet) -> Vec<&[u8]> {
    snippet.bytes.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').collect()
}

/// What is not shown, and where it can be read.
fn left_out(snippet: &Snippet, lines: &[&[u8]], side: &str) -> Option<String> {
    let amount = match snippet.left_out {
        0 if lines.is_empty() => return None,
        0 => count(lines.len(), &format!("{side} line")),
        bytes => format!("{} {side}", Size(bytes + lines.concat().len() as u64)),
    };
    let place = snippet.file.as_ref().map(|path| format!("; all of it is in {}", path.display()));
    Some(visible(format!("… {amount}{}", place.unwrap_or_default())))
}

pub fn head(snippet: &Snippet, room: Room) -> Vec<String> {
    let lines = split(snippet);
    let (first, later) = lines.split_at(room.taken(snippet, lines.len()));
    first.iter().map(|line| room.show(line)).chain(left_out(snippet, later, "more")).collect()
}

pub fn head_or_nothing(snippet: &Snippet, room: Room) -> Vec<String> {
    let lines = head(snippet, room);
    if lines.is_empty() { vec!["(nothing)".into()] } else { lines }
}

pub fn fits(snippet: &Snippet, room: Room) -> bool {
    let lines = split(snippet);
    snippet.left_out == 0
        && lines.len() <= room.whole
        && lines.iter().all(|line| line.len() <= room.columns)
}

pub fn tail(snippet: &Snippet, room: Room) -> Vec<String> {
    let lines = split(snippet);
    let (earlier, last) = lines.split_at(lines.len() - room.taken(snippet, lines.len()));
    let note = left_out(snippet, earlier, "earlier");
    note.into_iter().chain(last.iter().map(|line| room.show(line))).collect()
}

/// The numbered rows. With a `caret`, it is put under the place.
pub fn excerpt(
    excerpt: &Excerpt,
    digits: usize,
    columns: usize,
    caret: Option<&str>,
) -> Vec<String> {
    // Less the margin, and the note on what is cut.
    let window = columns.saturating_sub(digits + 15).max(16);
    let fits =
        |row: &ExcerptLine| row.cut_before + row.cut_after == 0 && row.bytes.len() <= window + 12;
    let is_whole = excerpt.rows.iter().all(fits);
    let left =
        if is_whole || excerpt.offset < window - 8 { 0 } else { excerpt.offset - window / 2 };
    let mut lines = Vec::new();
    for row in &excerpt.rows {
        let boundary = |at: usize| {
            let inside = row.bytes.iter().skip(at).take(3).take_while(|&&byte| byte & 0xc0 == 0x80);
            (at + inside.count()).min(row.bytes.len())
        };
        let first = boundary(left);
        let last = if is_whole { row.bytes.len() } else { boundary(left + window) };
        let ellipsis = if row.cut_before + first > 0 { "…" } else { "" };
        let margin = format!("{:digits$}| {ellipsis}", row.number);
        let shown = visible(&row.bytes[first..last]);
        let cut_after = row.cut_after + row.bytes.len() - last;
        if cut_after > 0 {
            lines.push(format!("{margin}{shown}… +{}", Size(cut_after as u64)));
        } else {
            let words = shown.trim_end_matches(' ');
            lines.push(format!("{margin}{words}{}", "·".repeat(shown.len() - words.len())));
        }
        if let Some(caret) = caret
            && row.number == excerpt.line
        {
            let before = visible(&row.bytes[first..excerpt.offset.clamp(first, last)]);
            lines.push(format!("{}{caret}", " ".repeat(width(&margin) + width(&before))));
        }
    }
    if excerpt.lines_after > 0 {
        lines.push(format!("… {}", count(excerpt.lines_after, "more line")));
    }
    if lines.is_empty() {
        lines.push("(nothing)".into());
    }
    lines
}
