//! One line of what `told.txt` makes of a sentence.

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Certainty {
    /// Whatever values the sentence names.
    Guess,
    /// Found by skipping words.
    Perhaps,
    Sure,
}

#[derive(Clone)]
pub struct Step<'a> {
    pub certainty: Certainty,
    pub verb: String,
    pub values: String,
    pub sentence: &'a str,
    /// The next sentence, if it tells no line. It may name the values of this one.
    pub sequel: &'a str,
}

impl<'a> Step<'a> {
    pub fn new(line: &str, sentence: &'a str) -> Step<'a> {
        let (certainty, step) = match line.split_once(' ') {
            Some(("guess", step)) => (Certainty::Guess, step),
            Some(("perhaps", step)) => (Certainty::Perhaps, step),
            _ => (Certainty::Sure, line),
        };
        let (verb, values) = step.split_once(' ').unwrap_or((step, ""));
        Step { certainty, verb: verb.into(), values: values.into(), sentence, sequel: "" }
    }

    /// Those of the values that it tells.
    pub fn names(&self) -> Vec<&str> {
        let values = self.values.split_whitespace().filter(|_| self.verb != "rows");
        values.map(name_of).collect()
    }
}

/// The `a` of `a[n]`.
pub fn name_of(value: &str) -> &str {
    &value[..value.find(['[', '<']).unwrap_or(value.len())]
}
