//! Takes the samples out of a statement's text.

use super::heading::{Heading, Side, classify, is_copy_button};
use crate::text::{clip, decode, unix_lines};
use crate::workspace::cases::Sample;
use anyhow::{Result, bail, ensure};
use encoding_rs::{BIG5, EUC_JP, GB18030, SHIFT_JIS, WINDOWS_1252};
use std::collections::VecDeque;

/// Empty if there are none.
pub fn samples(bytes: Vec<u8>) -> Result<Vec<Sample>> {
    let bytes = unix_lines(decode(bytes)?);
    if let Ok(text) = str::from_utf8(&bytes) {
        return parse(text);
    }
    // An older encoding gives itself away: only under the right one do the headings make sense.
    let mut readings: Vec<(&str, Vec<Sample>)> = Vec::new();
    for encoding in [GB18030, BIG5, SHIFT_JIS, EUC_JP, WINDOWS_1252] {
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
        readings.extend(
            text.and_then(|text| parse(&text).ok())
                .filter(|found| !found.is_empty())
                .map(|found| (encoding.name(), found)),
        );
    }
    let names: Vec<_> = readings.iter().map(|reading| reading.0).collect();
    ensure!(
        !readings.is_empty(),
        "it is not UTF-8, and shows no samples as GBK, Big5, Shift_JIS, EUC-JP or Windows-1252 either"
    );
    ensure!(
        readings.iter().all(|reading| reading.1 == readings[0].1),
        "it may be {}; save it as UTF-8",
        names.join(" or ")
    );
    Ok(readings.remove(0).1)
}

struct Block<'a> {
    side: Side,
    number: Option<u32>,
    /// The heading's line, from 1.
    line: usize,
    inline: &'a str,
    lines: Vec<&'a str>,
}

fn parse(text: &str) -> Result<Vec<Sample>> {
    let text = text.replace('\u{a0}', " ").replace('\r', "\n");
    let (mut inputs, mut samples) = (VecDeque::<Block>::new(), Vec::new());
    for block in blocks(&text)? {
        if block.side == Side::Input {
            inputs.push_back(block);
            continue;
        }
        let same_number =
            inputs.iter().position(|input| input.number.is_some() && input.number == block.number);
        let Some(input) =
            same_number.or((inputs.len() == 1).then_some(0)).and_then(|at| inputs.remove(at))
        else {
            bail!("line {}: cannot tell which sample input this output belongs to", block.line);
        };
        let answer = block.body()?;
        ensure!(!answer.is_empty(), "line {}: nothing follows this sample's heading", block.line);
        samples.push(Sample { name: None, input: input.body()?, answer: Some(answer) });
    }
    match inputs.front() {
        Some(input) => bail!("line {}: this sample input has no output", input.line),
        None => Ok(samples),
    }
}

fn blocks(text: &str) -> Result<Vec<Block<'_>>> {
    let (mut blocks, mut among_examples, mut open, mut fenced) =
        (Vec::<Block>::new(), false, false, false);
    for (line, content) in (1..).zip(text.lines()) {
        // What is fenced under a sample's heading is data, whatever it looks like.
        let heading = classify(content).filter(|_| !(open && fenced));
        fenced = open && fenced != is_fence(content);
        let awaits_output = open && blocks.last().is_some_and(|block| block.side == Side::Input);
        let (side, number, inline) = match heading {
            Some(Heading::Sample { side, number, inline }) => (side, number, inline),
            Some(Heading::Bare { side: Side::Output, inline }) if awaits_output => {
                (Side::Output, None, inline)
            }
            Some(Heading::Bare { side: Side::Input, inline })
                if !awaits_output && (among_examples || is_assignment(inline)) =>
            {
                (Side::Input, None, inline)
            }
            Some(Heading::Columns) => bail!(
                "line {line}: input and output stand side by side, and cannot be told apart in a copy"
            ),
            Some(Heading::Examples)
                if !awaits_output || blocks.last().is_some_and(|block| block.lines.is_empty()) =>
            {
                (among_examples, open) = (true, false);
                continue;
            }
            Some(Heading::Other) if !awaits_output => {
                open = false;
                continue;
            }
            _ => {
                blocks
                    .last_mut()
                    .filter(|_| open)
                    .into_iter()
                    .for_each(|block| block.lines.push(content));
                continue;
            }
        };
        blocks.push(Block { side, number, line, inline, lines: Vec::new() });
        open = true;
    }
    Ok(blocks)
}

impl Block<'_> {
    fn body(&self) -> Result<Vec<u8>> {
        let is_blank = |line: &&str| line.trim().is_empty();
        let start = self
            .lines
            .iter()
            .position(|line| !is_blank(line) && !is_copy_button(line))
            .unwrap_or(self.lines.len());
        let mut lines = match &self.lines[start..] {
            _ if !self.inline.is_empty() => {
                let more = self.lines.iter().take_while(|line| {
                    !is_blank(line)
                        && !is_fence(line)
                        && (self.side == Side::Input || !is_prose(line))
                });
                [self.inline.trim_matches('`')].into_iter().chain(more.copied()).collect()
            }
            [fence, rest @ ..] if is_fence(fence) => {
                rest.iter().copied().take_while(|line| !is_fence(line)).collect()
            }
            lines if self.side == Side::Input => lines.to_vec(),
            lines => without_commentary(lines, self.line + start + 1)?,
        };
        while lines
            .pop_if(|line| is_blank(line) || is_copy_button(line) || is_fence(line))
            .is_some()
        {}
        Ok(lines.iter().flat_map(|line| [line, "\n"]).collect::<String>().into_bytes())
    }
}

/// An output may hold blank lines, and an explanation may follow it after one with no heading.
fn without_commentary<'a>(lines: &[&'a str], first_line: usize) -> Result<Vec<&'a str>> {
    let shape = |line: &str| {
        line.replace(|c: char| c.is_ascii_digit() || c == '-' || c.is_whitespace(), "")
    };
    let mut shapes = std::collections::HashSet::new();
    for (at, line) in lines.iter().enumerate() {
        let after_gap = at > 0 && lines[at - 1].trim().is_empty() && !line.trim().is_empty();
        let is_new = shapes.insert(shape(line));
        if is_fence(line) || (after_gap && is_new && is_prose(line)) {
            return Ok(lines[..at].to_vec());
        }
        let is_data = line.split_whitespace().count() == 1 || !line.contains(char::is_alphabetic);
        ensure!(
            !(after_gap && is_new) || is_data,
            "line {}: cannot tell whether `{}` is part of the output",
            first_line + at,
            clip(line, 40)
        );
    }
    Ok(lines.to_vec())
}

fn is_prose(line: &str) -> bool {
    let words = line
        .split_whitespace()
        .filter(|word| word.chars().filter(char::is_ascii_lowercase).count() > 1)
        .count();
    let is_sentence =
        words >= 3 || (words >= 1 && line.contains(' ') && line.trim_end().ends_with(['.', ':']));
    let is_code = line.starts_with("#include")
        || line.starts_with("//")
        || line.trim_end().ends_with([';', '{']);
    is_sentence
        || is_code
        || line.contains(['=', '$', '\\'])
        || line.chars().any(|c| c >= '\u{2e80}')
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// LeetCode's `nums = [1,2]`, which needs no `Example` above it.
fn is_assignment(text: &str) -> bool {
    text.split_once('=')
        .is_some_and(|(name, _)| name.trim().chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(statement: &str, expected: &[(&str, &str)]) {
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        let found: Vec<_> = samples(statement.into())
            .unwrap()
            .into_iter()
            .map(|found| (text(found.input), text(found.answer.unwrap())))
            .collect();
        let expected: Vec<_> = expected
            .iter()
            .map(|(input, answer)| (format!("{input}\n"), format!("{answer}\n")))
            .collect();
        assert_eq!(found, expected, "{statement}");
    }

    #[test]
    fn headings_in_every_spelling() {
        for (input, output) in [
            ("Sample Input 1\nCopy", "Sample Output 1Copy"),
            ("Sample Input", "Output for the Sample Input"),
            ("Sampel Input", "Sample Ouput"),
            ("Examples\nInputCopy", "OutputCopy"),
            ("Example\nInput:", "Output:"),
            ("入力例 １", "出力例 １"),
            ("样例输入", "样例输出"),
            ("输入样例1：", "输出样例1："),
            ("【输入样列】", "【输出样列】"),
            ("### 範例輸入 #1", "### 範例輸出 #1"),
            ("输入输出样例\n输入 #1复制", "输出 #1复制"),
            ("**样例输入一：**", "**样例输出一：**"),
        ] {
            let statement = format!(
                "Input\nOne line.\nOutput\nA number.\n\n{input}\n\n  4 5\n\n6\n{output}\n9\n\nFour and five make nine.\n"
            );
            check(&statement, &[("  4 5\n\n6", "9")]);
        }
    }

    #[test]
    fn where_an_output_ends() {
        let with = |output: &str| format!("Sample Input\n1\nSample Output\n{output}");
        check(&with("Case 1: 5\n\nCase 2: 17\n\nHint\nNone."), &[("1", "Case 1: 5\n\nCase 2: 17")]);
        check(&with("Yes\n\nNo\nSource\nA contest"), &[("1", "Yes\n\nNo")]);
        check(&with("3\n\n1 + 2 = 3"), &[("1", "3")]);
        check(&with("AC\ncode\n\n参考代码\n\n7"), &[("1", "AC\ncode")]);
        check(
            &with("```text\nNote\n\nIt is all data.\n```\nBut this is not."),
            &[("1", "Note\n\nIt is all data.")],
        );
        let unsure = samples(with("3\n\nx y 4").into()).unwrap_err().to_string();
        assert_eq!(unsure, "line 6: cannot tell whether `x y 4` is part of the output");
    }

    #[test]
    fn leetcode_lines() {
        check(
            "Example 1:\n\nInput: s = \"a:b\"\nOutput: 2\nExplanation: So.\nExample 2:\nInput: s = \"\"\nOutput: 0",
            &[("s = \"a:b\"", "2"), ("s = \"\"", "0")],
        );
        check("输入：n = 4\n输出：[1,2]\n解释：如此。", &[("n = 4", "[1,2]")]);
        check("Input: one integer\nOutput: its square", &[]);
    }

    #[test]
    fn halves_are_paired_by_number_or_refused() {
        check(
            "Sample Input 1\na\nSample Input 2\nb\nSample Output 1\nA\nSample Output 2\nB",
            &[("a", "A"), ("b", "B")],
        );
        for unclear in
            ["Sample Input\n1", "Sample Output\n1", "Sample Input 1\tSample Output 1\n1\n2"]
        {
            assert!(
                samples(unclear.into()).unwrap_err().to_string().starts_with("line 1: "),
                "{unclear}"
            );
        }
    }

    #[test]
    fn encodings() {
        for (encoding, text) in [
            (GB18030, "样例输入\n1\n样例输出\n2"),
            (BIG5, "範例輸入\n1\n範例輸出\n2"),
            (SHIFT_JIS, "入力例\n1\n出力例\n2"),
        ] {
            let expected = samples(text.into()).unwrap();
            assert_eq!(expected.len(), 1);
            assert_eq!(samples(encoding.encode(text).0.into()).unwrap(), expected);
            let utf16 = format!("\u{feff}{}", text.replace('\n', "\r\n"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect();
            assert_eq!(samples(utf16).unwrap(), expected);
        }
    }

    #[test]
    fn any_text_gives_only_its_own_lines() {
        let pieces = [
            "Sample Input",
            "Sample Output",
            "Input",
            "Output",
            "输入",
            "例",
            "：",
            ":",
            "```",
            "Copy",
            "1",
            "é",
            " ",
            "\n",
            "\n",
            "\n",
            "Note",
            "=",
            "９",
        ];
        let (mut rng, mut found) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..4000 {
            let mut noise =
                || (0..rng.usize(..8)).map(|_| rng.choice(pieces).unwrap()).collect::<String>();
            let text =
                format!("{}\nSample Input\n{}\nSample Output\n{}", noise(), noise(), noise());
            for sample in samples(text.clone().into()).unwrap_or_default() {
                let taken =
                    String::from_utf8([sample.input, sample.answer.unwrap()].concat()).unwrap();
                assert!(taken.lines().all(|line| text.contains(line)), "{text:?}");
                found += 1;
            }
        }
        assert!(found > 500, "{found}");
    }
}
