//! Warnings about a problem's `input` and `constraints`, which change no verdict.

use crate::report::screen::warn;
use crate::units::count;
use crate::verdict::Judgement;
use crate::verdict::suite::Contestant;
use crate::workspace::cases::Case;

/// For one solution.
const SHOWN: usize = 3;

#[derive(Default)]
pub struct RuleWarnings(Vec<String>);

impl RuleWarnings {
    pub fn note(&mut self, case: Option<&Case>, judgement: &Judgement) {
        let input = case.and_then(|case| case.input.as_ref());
        let broken = input.zip(judgement.broken_rule.as_ref());
        self.0.extend(broken.map(|(input, rule)| format!("{} breaks {rule}", input.display())));
    }

    /// Prints those noted since the last time.
    pub fn show(&mut self, contestant: &Contestant) {
        if let Some(mistake) = contestant.input_mistake() {
            warn(format!("{mistake:#}"));
        }
        let noted = std::mem::take(&mut self.0);
        noted.iter().take(SHOWN).for_each(warn);
        if let more @ 1.. = noted.len().saturating_sub(SHOWN) {
            warn(format!("… and {} outside the constraints", count(more, "more case")));
        }
    }
}
