//! `--json`: one object a line on stdout.

use super::cause;
use super::rules::RuleWarnings;
use crate::report::screen::{Screen, error};
use crate::report::uncompiled;
use crate::verdict::scoreboard::Standing;
use crate::verdict::suite::{Contestant, Observer, Tally};
use crate::verdict::{Cause, Judgement, Verdict};
use crate::workspace::cases::Case;
use anyhow::Result;
use serde::Serialize;

#[derive(Default)]
pub struct Json(RuleWarnings);

#[derive(Serialize)]
struct JsonLine<'a> {
    problem: &'a str,
    solution: &'a str,
    case: Option<&'a str>,
    verdict: String,
    time_ms: u128,
    memory_kb: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<serde_json::Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    relative: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    data_set: Option<usize>,
}

impl Observer for Json {
    fn result(&mut self, contestant: &Contestant, case: Option<&Case>, judgement: &Judgement) {
        self.0.note(case, judgement);
        let usage = judgement.usage.unwrap_or_default();
        let line = JsonLine {
            problem: &contestant.solution.problem.name,
            solution: &contestant.solution.source.stem,
            case: case.map(|case| case.name.as_str()),
            verdict: judgement.verdict().to_string(),
            time_ms: usage.time.as_millis(),
            memory_kb: usage.memory.0 >> 10,
            message: (judgement.verdict() != Verdict::AC).then(|| message(judgement)),
            score: judgement.score.and_then(|score| score.to_string().parse().ok()),
            relative: judgement.relative,
            picture: judgement.seen.picture.as_ref().map(|path| path.display().to_string()),
            data_set: judgement.data_set.as_ref().map(|set| set.number),
        };
        Screen::Stdout.raw(&(serde_json::to_string(&line).expect("plain data") + "\n"));
    }

    fn solution(&mut self, contestant: &Contestant, _: &Tally) {
        self.0.show(contestant);
    }

    fn standing(&mut self, standing: Result<Standing>) {
        if let Err(unrecorded) = standing {
            error(&unrecorded);
        }
    }
}

fn message(judgement: &Judgement) -> String {
    let cause = &judgement.cause;
    let evidence = match cause {
        Cause::Panic { site: Some(site), .. } => format!(" at {}:{}", site.path, site.line),
        Cause::Uncompiled(source) => {
            format!("\n{}", uncompiled::errors(source).concat().trim_end())
        }
        _ => String::new(),
    };
    let hints: String = cause::hints(judgement).map(|hint| format!("; {hint}")).collect();
    format!("{}{evidence}{hints}", cause::message(cause))
}
