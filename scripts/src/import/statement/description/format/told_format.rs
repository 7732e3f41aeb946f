//! Builds a format from the steps that `told.txt` makes of each sentence.

use super::forms::QueryForm;
use super::item::{FormatItem, Part, Place, Run};
use super::layout::Layout;
use super::step::{Certainty, Step, name_of};
use crate::import::statement::description::names::{RUNNING, Telling};
use crate::import::statement::formulas::Symbol;
use crate::import::statement::sentences::has_any;

#[derive(Clone, Default)]
pub struct ToldFormat {
    items: Vec<FormatItem>,
    /// The name that counts the test cases. It is the first item, and the rest is one case.
    case: Option<String>,
    /// How many rows were announced, and by which sentence.
    rows: Option<(String, String)>,
    /// The count of the last item, if it is rows whose values have no names yet.
    unnamed_rows: Option<String>,
    tellings: Vec<Telling>,
    /// The names that were told to be strings.
    strings: Vec<String>,
    /// For the last rows whose values no sentence names.
    forms: Vec<QueryForm>,
    /// The values of rows that are announced and never told.
    pub untold_row: Option<String>,
    /// How often rows or a block come that are told and never announced.
    untold_count: Option<String>,
    /// Where among the items such a block starts, and the name of its size.
    block: Option<(usize, String)>,
    /// That of the step being taken.
    sequel: String,
    /// The names in later rows of several values. A lone one may only name this step's values.
    later_names: Vec<String>,
}

impl ToldFormat {
    pub fn with_forms(forms: Vec<QueryForm>) -> ToldFormat {
        ToldFormat { forms, ..ToldFormat::default() }
    }

    pub fn with_untold_row(values: String) -> ToldFormat {
        ToldFormat { untold_row: Some(values), ..ToldFormat::default() }
    }

    pub fn with_untold_count(count: String) -> ToldFormat {
        ToldFormat { untold_count: Some(count), ..ToldFormat::default() }
    }

    /// As told, and again with the first value as a count of cases, which go by many names.
    pub fn layouts(mut self, steps: &[&Step]) -> Vec<Layout> {
        for (at, step) in steps.iter().enumerate() {
            let rows = steps[at + 1..]
                .iter()
                .filter(|step| step.verb == "row" && step.values.contains(' '));
            let later = rows.flat_map(|step| step.values.split_whitespace());
            self.later_names = later.map(|value| name_of(value).into()).collect();
            let mut values: Vec<_> = step.values.split_whitespace().collect();
            if step.certainty == Certainty::Guess {
                values.retain(|value| !self.is_taken(name_of(value)));
            }
            self.sequel = step.sequel.into();
            if step.verb == "cases" {
                self.start_case();
            } else if !values.is_empty() {
                self.take(&step.verb, &values.join(" "), step.sentence);
            }
        }
        self.take_untold_rows();
        if !self.forms.is_empty() && self.take_queries().is_none() {
            return Vec::new();
        }
        let repeated = ToldFormat { case: self.case_count(), ..self.clone() };
        [self, repeated].into_iter().filter_map(ToldFormat::finish).collect()
    }

    fn take(&mut self, verb: &str, values: &str, sentence: &str) {
        match verb {
            "rows" => {
                self.take_untold_rows();
                self.rows = Some((values.replace(' ', ""), sentence.into()));
            }
            "line" => self.take_line(values, sentence),
            "more" => self.lengthen_row(values, sentence),
            "either" if self.rows.is_none() && self.unnamed_rows.is_none() => {
                if !values.split(['[', ' ']).any(|name| self.is_taken(name)) {
                    self.take_line(values, sentence);
                }
            }
            // `Each line contains`, straight after the count of cases.
            _ if self.rows.is_none() && self.items.len() == 1 && self.case.is_some() => {
                self.take_line(values, sentence);
            }
            _ => self.take_row(values, sentence),
        }
    }

    fn take_line(&mut self, values: &str, sentence: &str) {
        self.take_untold_rows();
        // A size with a subscript, `k_i`, is that of one block among several.
        if self.untold_count.is_some() && sentence.contains(&format!(" {values}_i")) {
            self.block = Some((self.items.len(), values.into()));
        }
        let line = self.line(values, usize::from(self.block.is_some()), sentence);
        self.items.extend(line);
        self.close_block();
        (self.rows, self.unnamed_rows) = (None, None);
        if has_any(sentence, "test case|testcase|of tests") {
            self.start_case();
        }
    }

    fn take_row(&mut self, values: &str, sentence: &str) {
        let is_named = !values.contains('?');
        let count = match self.rows.take() {
            Some((count, _)) => Some(count),
            // `The next n lines contain two integers each. The i-th line contains x and y.`
            None if is_named => self.drop_unnamed_rows().or_else(|| self.untold_count.take()),
            None => None,
        };
        let Some(count) = count else { return };
        let body = self.line(values, 1, sentence);
        self.items.push(run(body, &count, Place::NewLine, Place::NewLine));
        self.unnamed_rows = (!is_named).then_some(count);
        self.close_block();
    }

    /// A block ends with the list or the rows that its size counts.
    fn close_block(&mut self) {
        if let Some((start, size)) = &self.block
            && let Some(FormatItem { part: Part::Run(last), .. }) = self.items.last()
            && last.last.starts_with(size)
            && let Some(count) = self.untold_count.take()
        {
            let body = self.items.split_off(*start);
            self.items.push(Run::lines(body, &count));
            self.block = None;
        }
    }

    /// With no rows before them, the values are a line of their own.
    fn lengthen_row(&mut self, values: &str, sentence: &str) {
        let is_rows = |item: &mut FormatItem| match &item.part {
            Part::Run(run) => run.step == Place::NewLine,
            _ => false,
        };
        let Some(FormatItem { part: Part::Run(mut rows), place }) = self.items.pop_if(is_rows)
        else {
            return self.take("either", values, sentence);
        };
        let more = self.line(values, 1, sentence).into_iter();
        rows.body.extend(more.map(|item| FormatItem { place: Place::AfterSpace, ..item }));
        self.items.push(FormatItem { part: Part::Run(rows), place });
    }

    /// Gives their count.
    fn drop_unnamed_rows(&mut self) -> Option<String> {
        let count = self.unnamed_rows.take()?;
        self.items.pop();
        self.tellings.last_mut()?.letters.clear();
        Some(count)
    }

    fn take_untold_rows(&mut self) {
        if let (Some(values), Some((_, sentence))) = (self.untold_row.clone(), self.rows.clone()) {
            self.take_row(&values, &sentence);
        }
    }

    /// `None` if no rows are left for the queries to be.
    fn take_queries(&mut self) -> Option<()> {
        let announced = self.rows.take().map(|(count, _)| count);
        let count = announced.or_else(|| self.drop_unnamed_rows()).or_else(|| self.only_value());
        let count = count.or_else(|| self.drop_rows_of_kinds())?;
        let choice = FormatItem { part: Part::Choice(self.forms.clone()), place: Place::NewLine };
        self.items.push(run(vec![choice], &count, Place::NewLine, Place::NewLine));
        Some(())
    }

    /// Rows that are told only as far as the kind of their query. Gives their count.
    fn drop_rows_of_kinds(&mut self) -> Option<String> {
        let Part::Run(rows) = self.items.pop()?.part else { return None };
        (rows.step == Place::NewLine && rows.body.len() == 1).then_some(rows.last)
    }

    fn only_value(&self) -> Option<String> {
        if self.items.len() == 1 { self.case_count() } else { None }
    }

    fn start_case(&mut self) {
        if let Some(count) = self.only_value() {
            self.case = Some(count);
        }
    }

    /// The first value, if it has a line to itself.
    fn case_count(&self) -> Option<String> {
        let [FormatItem { part: Part::Value(count), .. }, rest @ ..] = &self.items[..] else {
            return None;
        };
        rest.first().is_none_or(|next| next.place == Place::NewLine).then(|| count.base.clone())
    }

    fn line(&mut self, values: &str, depth: usize, sentence: &str) -> Vec<FormatItem> {
        if self.tellings.last().is_none_or(|last| last.sentence != sentence) {
            self.tellings.push(Telling { sentence: sentence.into(), letters: Vec::new() });
        }
        let mut items = Vec::new();
        let values: Vec<_> = values.split_whitespace().collect();
        for (at, value) in values.iter().enumerate() {
            // `n and k, n is even` has two values.
            if !value.starts_with('?') && values[..at].contains(value) {
                break;
            }
            let place = if items.is_empty() { Place::NewLine } else { Place::AfterSpace };
            let (name, size) = value.split_at(name_of(value).len());
            let name = if name == "?" { self.unnamed(size, sentence) } else { name.to_owned() };
            let (base, index) = name.split_once('_').unwrap_or((&name, ""));
            let count = size.trim_matches(['[', ']', '<', '>']);
            let mut symbol = Symbol::new(base, index);
            symbol.indices.extend(vec![RUNNING.to_owned(); depth + usize::from(!count.is_empty())]);
            let value = FormatItem { part: Part::Value(symbol), place };
            let step = if size.starts_with('<') { Place::Touching } else { Place::AfterSpace };
            items.push(if count.is_empty() { value } else { run(vec![value], count, step, place) });
            if size.starts_with('<') {
                self.strings.push(name.to_lowercase());
            }
            if let Some(telling) = self.tellings.last_mut() {
                telling.letters.push(base.into());
            }
        }
        items
    }

    /// The new letter that the sentence gives a subscript, or else a free one.
    fn unnamed(&self, size: &str, sentence: &str) -> String {
        let text = format!("{sentence} {}", self.sequel);
        let indexed =
            text.match_indices('_').filter_map(|(at, _)| text.get(at.checked_sub(1)?..at));
        let usual = if size.starts_with('<') { ["s", "t", "w", "z"] } else { ["a", "b", "c", "d"] };
        let usual =
            usual.into_iter().filter(|&letter| self.later_names.iter().all(|name| name != letter));
        indexed.chain(usual).find(|letter| !self.is_taken(letter)).unwrap_or("value").into()
    }

    fn is_taken(&self, letter: &str) -> bool {
        self.tellings.iter().flat_map(|telling| &telling.letters).any(|known| known == letter)
    }

    fn finish(mut self) -> Option<Layout> {
        if let Some(mut count) = self.case
            && self.items.len() > 1
        {
            let body = self.items.split_off(1);
            // Its letter may name a value of each case too.
            if self.tellings[1..].iter().any(|telling| telling.letters.contains(&count)) {
                count = count.to_uppercase();
                self.items[0].part = Part::Value(Symbol::new(&count, ""));
            }
            // `t` lines of one case each are the cases themselves.
            match &body[..] {
                [FormatItem { part: Part::Run(rows), .. }] if rows.last == count => {
                    self.items.extend(body)
                }
                _ => self.items.push(Run::lines(body, &count)),
            }
        }
        let mut layout = Layout::new(&self.items).filter(|layout| !layout.lines.is_empty())?;
        layout.names.tellings = self.tellings;
        self.strings.iter().for_each(|string| layout.names.mark_text(string));
        Some(layout)
    }
}

fn run(body: Vec<FormatItem>, count: &str, step: Place, place: Place) -> FormatItem {
    let (first, count) = count.split_once("..").unwrap_or(("1", count));
    let bare = count.strip_prefix('(').and_then(|inside| inside.strip_suffix(')'));
    let last = bare.filter(|bare| !bare.contains('(')).unwrap_or(count).into();
    FormatItem { part: Part::Run(Run { body, first: first.into(), last, step }), place }
}
