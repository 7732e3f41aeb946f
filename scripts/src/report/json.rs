//! `--json`: one object a line on stdout.

use super::Screen;
use crate::verdict::lineup::Contestant;
use crate::verdict::suite::{Observer, Tally};
use crate::verdict::{Evidence, Judgement, Verdict};
use crate::workspace::cases::Case;
use serde::Serialize;

pub struct Json;

#[derive(Serialize)]
struct Line<'a> {
    problem: &'a str,
    solution: &'a str,
    case: Option<&'a str>,
    verdict: String,
    time_ms: u128,
    memory_kb: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

impl Observer for Json {
    fn begin(&mut self, _: usize) {}

    fn result(&mut self, contestant: &Contestant, case: Option<&Case>, judgement: &Judgement) {
        let usage = judgement.usage.unwrap_or_default();
        let line = Line {
            problem: &contestant.entry.problem.name,
            solution: &contestant.entry.source.stem,
            case: case.map(|case| case.name.as_str()),
            verdict: judgement.verdict.to_string(),
            time_ms: usage.time.as_millis(),
            memory_kb: usage.memory.0 >> 10,
            message: (judgement.verdict != Verdict::AC).then(|| message(judgement)),
        };
        Screen::Stdout.raw(&(serde_json::to_string(&line).expect("plain data") + "\n"));
    }

    fn solution(&mut self, _: &Contestant, _: &Tally) {}

    fn end(&mut self) {}
}

fn message(judgement: &Judgement) -> String {
    let evidence = match &judgement.evidence {
        Evidence::Panic(Some(site)) => format!(" at {}:{}", site.path, site.line),
        Evidence::Compiler(errors) => format!("\n{}", errors.concat().trim_end()),
        _ => String::new(),
    };
    let hint = judgement.hint.as_ref().map(|hint| format!("; {hint}"));
    format!("{}{evidence}{}", judgement.message, hint.unwrap_or_default())
}
