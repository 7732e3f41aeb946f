//! Finds which data set of a failed case is the one that failed.
//!
//! Nothing says how many lines a data set prints. So the solution is run again on the first few
//! data sets alone, and what it prints for them shows where each one's output ends.

use super::compare::excerpt::Excerpt;
use super::judgement::{Cause, DataSet, Judgement, Verdict};
use super::referee::Referee;
use super::snippet::{Snippet, read_whole};
use crate::input::case::DataSets;
use crate::input::model::Shape;
use crate::process::Runner;
use crate::units::Size;
use anyhow::{Result, ensure};
use std::ops::Range;
use std::time::Duration;

/// In looking for the end of one data set's answer.
const ENDS_TRIED: usize = 10_000;
const LINES_COMPARED: usize = 100;

/// A case with more input or output than this is reported whole.
const LARGEST: Size = Size::mb(16);

/// On an input this small, a data set that takes a tenth of the limit is the one that hangs.
const LARGEST_FOR_TIME: Size = Size(16 << 10);

/// `runner` holds the input and the output of the run that `judgement` is about.
pub fn find(
    referee: &Referee,
    runner: &mut Runner,
    shape: &Shape,
    answer: Option<&[u8]>,
    judgement: &Judgement,
) -> Result<Option<DataSet>> {
    let verdict = judgement.verdict();
    let largest = if verdict == Verdict::TLE { LARGEST_FOR_TIME } else { LARGEST };
    let [input, output] = [&runner.files.input, &runner.files.output];
    if referee.interactor.is_some()
        || input.metadata()?.len() > largest.0
        || output.metadata()?.len() > LARGEST.0
    {
        return Ok(None);
    }
    let (input, output) = (read_whole(input)?, read_whole(output)?);
    let Some(sets) = DataSets::cut(shape, &input).filter(|sets| sets.count() > 1) else {
        return Ok(None);
    };
    let mut probe = referee.clone();
    probe.checker = None;
    if verdict == Verdict::TLE {
        probe.limits.time = (probe.limits.time / 10).max(Duration::from_millis(100));
    }
    let time_left = 2 * referee.limits.time;
    let mut search = Bisection { referee, probe, runner, sets, output: &output, time_left };
    let texts = Texts { answer: lines(answer.unwrap_or_default()), output: lines(&output) };
    let found = match &judgement.cause {
        Cause::Differs(difference) => {
            search.wrong_line(&texts, difference.got.line, difference.expected.line)
        }
        Cause::Rejected { .. } => search.rejected(&texts, answer.is_some()),
        _ if matches!(verdict, Verdict::RE | Verdict::MLE | Verdict::TLE) => search.crash(verdict),
        _ => return Ok(None),
    };
    match found {
        Err(error) if error.is::<Untraceable>() => Ok(None),
        found => found.map(Some),
    }
}

/// The search took too long, or the data sets' outputs do not simply follow one another.
#[derive(Debug)]
struct Untraceable;

impl std::fmt::Display for Untraceable {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("no one data set is at fault")
    }
}

impl std::error::Error for Untraceable {}

struct Texts<'a> {
    answer: Vec<&'a [u8]>,
    output: Vec<&'a [u8]>,
}

struct Bisection<'a> {
    referee: &'a Referee<'a>,
    /// Only runs the solution.
    probe: Referee<'a>,
    runner: &'a mut Runner,
    sets: DataSets<'a>,
    output: &'a [u8],
    time_left: Duration,
}

impl Bisection<'_> {
    fn crash(&mut self, verdict: Verdict) -> Result<DataSet> {
        let set = self.first(0, |search, set| Ok(search.run(0..set + 1)? == verdict))?;
        let alone = self.run(set..set + 1)?;
        // Time and memory add up, so passing alone would show nothing but that.
        ensure!(alone == verdict || verdict == Verdict::RE, Untraceable);
        Ok(DataSet { passes_alone: alone == Verdict::NA, ..self.describe(set) })
    }

    /// The lines, from 1, at which the output and the answer first differ.
    fn wrong_line(&mut self, texts: &Texts, got: usize, expected: usize) -> Result<DataSet> {
        let guess = (got - 1) * self.sets.count() / texts.output.len().max(1);
        let mut set = self.first(guess, |search, set| Ok(search.lines_until(set + 1)? >= got))?;
        let mut printed = self.lines_until(set)?..self.lines_until(set + 1)?;
        // Lines that one data set leaves out show only where the next one starts.
        if set > 0 && got == printed.start + 1 && texts.lacks_lines_before(printed.start) {
            let earlier = self.lines_until(set - 1)?..printed.start;
            if earlier.len() < printed.len() {
                (set, printed) = (set - 1, earlier);
            }
        }
        let start = (printed.start + expected).saturating_sub(got).min(texts.answer.len());
        let end = texts.end_of_answer(start, &printed, self.sets.count() - set - 1);
        self.compare_alone(set, Some(&texts.answer[start..end]), &texts.output[printed])
    }

    /// A checker needs the answer for the first few data sets, which is known only line for line.
    fn rejected(&mut self, texts: &Texts, has_answer: bool) -> Result<DataSet> {
        ensure!(!has_answer || texts.answer.len() == texts.output.len(), Untraceable);
        let answer = |lines: Range<usize>| if has_answer { texts.answer.get(lines) } else { None };
        let set = self.first(0, |search, set| {
            let lines = 0..search.lines_until(set + 1)?;
            match search.judge(0..set + 1, answer(lines))? {
                Verdict::AC => Ok(false),
                Verdict::WA => Ok(true),
                _ => Err(Untraceable.into()),
            }
        })?;
        let printed = self.lines_until(set)?..self.lines_until(set + 1)?;
        self.compare_alone(set, answer(printed.clone()), &texts.output[printed])
    }

    /// The first data set for which `has_failed` holds; it is taken to hold for the last.
    fn first(
        &mut self,
        guess: usize,
        has_failed: impl Fn(&mut Self, usize) -> Result<bool>,
    ) -> Result<usize> {
        let (mut low, mut high) = (0, self.sets.count() - 1);
        let mut likely = [guess, guess.saturating_sub(1)].into_iter();
        while low < high {
            let set = likely.find(|set| (low..high).contains(set)).unwrap_or((low + high) / 2);
            if has_failed(self, set)? { high = set } else { low = set + 1 }
        }
        Ok(low)
    }

    /// How many lines of the output belong to the first `count` data sets.
    fn lines_until(&mut self, count: usize) -> Result<usize> {
        if count == 0 {
            return Ok(0);
        } else if count == self.sets.count() {
            return Ok(lines(self.output).len());
        }
        ensure!(self.run(0..count)? == Verdict::NA, Untraceable);
        let printed = read_whole(&self.runner.files.output)?;
        let rest = self.output.strip_prefix(printed.trim_ascii_end()).ok_or(Untraceable)?;
        let ends_its_line =
            rest.split(|&byte| byte == b'\n').next().is_none_or(|end| end.trim_ascii().is_empty());
        ensure!(ends_its_line || printed.trim_ascii().is_empty(), Untraceable);
        Ok(lines(&printed).len())
    }

    /// NA if it ends well.
    fn run(&mut self, sets: Range<usize>) -> Result<Verdict> {
        ensure!(!self.time_left.is_zero(), Untraceable);
        self.runner.set_input(&self.sets.input(sets))?;
        let judgement = self.probe.judge(self.runner, None)?;
        self.time_left = self.time_left.saturating_sub(judgement.time());
        Ok(judgement.verdict())
    }

    fn judge(&mut self, sets: Range<usize>, answer: Option<&[&[u8]]>) -> Result<Verdict> {
        self.runner.set_input(&self.sets.input(sets))?;
        Ok(self.referee.judge(self.runner, answer.map(joined))?.verdict())
    }

    fn compare_alone(
        &mut self,
        set: usize,
        answer: Option<&[&[u8]]>,
        output: &[&[u8]],
    ) -> Result<DataSet> {
        let passes_alone = set > 0 && self.judge(set..set + 1, answer)? == Verdict::AC;
        let mut found = DataSet { passes_alone, ..self.describe(set) };
        let (output, most) = (joined(output), self.referee.keep.bytes());
        found.output = Some(Snippet::head_of(&output, most));
        if let Some(answer) = answer.map(joined) {
            let shared = answer.iter().zip(&output).take_while(|(a, b)| a == b).count();
            found.excerpts = Some([Excerpt::new(&answer, shared), Excerpt::new(&output, shared)]);
            found.answer = Some(Snippet::head_of(&answer, most));
        }
        Ok(found)
    }

    fn describe(&self, set: usize) -> DataSet {
        DataSet {
            number: set + 1,
            count: self.sets.count(),
            input: Snippet::head_of(self.sets.text(set), self.referee.keep.bytes()),
            ..DataSet::default()
        }
    }
}

impl Texts<'_> {
    /// Whether the output from `line` on is the end of a longer answer.
    fn lacks_lines_before(&self, line: usize) -> bool {
        self.answer.len() > self.output.len() && self.answer.ends_with(&self.output[line..])
    }

    /// Where a data set's answer ends, given where it starts and the lines that it `printed`.
    fn end_of_answer(&self, start: usize, printed: &Range<usize>, sets_after: usize) -> usize {
        let total = self.answer.len();
        let as_printed = start + printed.len();
        let answer_left = total - start;
        let has_one_line_each = answer_left == sets_after + 1;
        let is_as_long_as_output = answer_left == self.output.len() - printed.start;
        if sets_after == 0 || answer_left == 0 {
            return total;
        } else if has_one_line_each {
            return start + 1;
        } else if is_as_long_as_output && !printed.is_empty() {
            return as_printed;
        }
        // The line from which the answer agrees longest with what was printed next.
        let agreement = |end: &usize| {
            let pairs =
                self.answer[*end..].iter().zip(&self.output[printed.end..]).take(LINES_COMPARED);
            let agreeing = pairs.take_while(|(answer, output)| answer == output).count();
            (agreeing, std::cmp::Reverse(end.abs_diff(as_printed)))
        };
        (start + 1..=total).take(ENDS_TRIED).max_by_key(agreement).unwrap_or(total)
    }
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    let lines = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii_end).collect()
}

fn joined(lines: &[&[u8]]) -> Vec<u8> {
    lines.iter().flat_map(|line| [line, &b"\n"[..]]).flatten().copied().collect()
}
