//! Repeats a format, where the page tells one data set and only says that there are several.

use super::layout::Layout;
use crate::import::statement::sentences::has_any;

const SEVERAL: &str = "multiple data|several data|series of data|number of data|sequence of data|\
                       multiple test case|several test case|number of test case|series of test case|\
                       number of cases|複数のデータ|複数のケース|複数のテスト|データセットの数|ケースの数|多组";
const END_MARK: &str = "terminat|end of the input|end of input|input ends|ends with a line|\
                        last data|last test case is followed|followed by a line|終わり|終了|结束";
const END_OF_FILE: &str = "eof|end of file|end-of-file|入力の最後まで|文件结";
const FIRST_LINE: &str =
    "first line|first input line|begins with|starts with|1行目|1 行目|最初の行|第一行";
const COUNT: &str = "test cases|testcases|number of data|number of cases|number of tests|\
                     セットの数|セット数|ケースの数|ケース数|组数";

pub enum Repetition {
    /// Up to a line with these words.
    UntilMark(String),
    UntilEnd,
    /// As often as the first line says.
    Counted,
}

impl Repetition {
    pub fn said(section: &[String], sample: &str) -> Option<Repetition> {
        let text = section.join(" ").to_lowercase();
        let mut sentences = text.split(['.', '。']);
        if let Some(mark) = end_mark(sample, &text)
            && (has_any(&text, END_MARK) || has_any(&text, SEVERAL) && mark.starts_with('0'))
            && !has_any(&text, "sum of")
        {
            Some(Repetition::UntilMark(mark))
        } else if sentences
            .any(|sentence| has_any(sentence, FIRST_LINE) && has_any(sentence, COUNT))
        {
            Some(Repetition::Counted)
        } else if has_any(&text, END_OF_FILE)
            || has_any(&text, SEVERAL) && !has_any(&text, END_MARK)
        {
            Some(Repetition::UntilEnd)
        } else {
            None
        }
    }

    /// The `plain` layouts and their repeated twins, the likeliest first.
    pub fn layouts(&self, plain: Vec<Layout>) -> Vec<Layout> {
        let (counted, single): (Vec<_>, Vec<_>) =
            plain.into_iter().partition(Layout::counts_its_cases);
        let repeated = single.iter().filter_map(|layout| self.around(layout)).collect();
        // A sample may hold one data set, and then a format that does not repeat reads it too.
        match self {
            Repetition::Counted => [counted, single, repeated].concat(),
            _ => [counted, repeated, single].concat(),
        }
    }

    fn around(&self, layout: &Layout) -> Option<Layout> {
        let opening = match self {
            Repetition::UntilMark(mark) => vec![format!("until {mark}:")],
            Repetition::UntilEnd => vec!["until end:".into()],
            Repetition::Counted if layout.names.spelt("t").is_some() => return None,
            Repetition::Counted => vec!["t".into(), "t times:".into()],
        };
        let mut repeated = Layout { is_guess: true, ..layout.clone() };
        repeated.names.has_data_sets = true;
        repeated.form_lines.iter_mut().for_each(|line| *line += opening.len());
        repeated.lines = opening;
        repeated.lines.extend(layout.lines.iter().map(|line| format!("  {line}")));
        Some(repeated)
    }
}

/// The sample's last line, if it is zeros, or one sign or word that the page names.
fn end_mark(sample: &str, text: &str) -> Option<String> {
    let words: Vec<_> = sample.trim_end().lines().last()?.split_whitespace().collect();
    match words[..] {
        ["0" | "-1", ..] if words.iter().all(|word| ["0", "-1"].contains(word)) => {
            Some(words.join(" "))
        }
        [word] if !word.contains(|c: char| c.is_ascii_digit() || c == '"') => {
            text.contains(&word.to_lowercase()).then(|| format!("\"{word}\""))
        }
        _ => None,
    }
}
