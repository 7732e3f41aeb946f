//! What `just stress` says on its way.

use crate::report::judging::{cause, rerun};
use crate::report::progress;
use crate::report::screen::{say, warn};
use crate::stress::findings::{Notice, Stage};
use crate::units::{count, show_duration};
use crate::workspace::model::ShapeSource;
use crate::workspace::problem::{Role, Solution, Source};

pub fn event(solution: Solution, event: Notice) {
    let problem = solution.problem;
    match event {
        Notice::WroteGenerator(from) => {
            let path = Source::with_role(&problem.name, Role::Generator).path;
            let from =
                if from == ShapeSource::Header { "the header" } else { "the solution's `input!`" };
            say(format!("wrote {} from {from}; yours to edit", path.display()));
        }
        Notice::CaseBreaks(case, broken) => warn(format!("case {case} breaks {broken}")),
        Notice::CaseMisfits(case, misfit) => {
            warn(format!("the header's `input` does not read case {case}: {misfit}"))
        }
        Notice::SolutionFails(case, judgement) => {
            let why = cause::message(&judgement.cause);
            let command = rerun(solution, case);
            warn(format!("the solution already fails case {case}: {why}; see `{command}`"));
        }
        Notice::ReferenceFails(case, judgement) => {
            let Some(source) = problem.companion(Role::Reference) else { return };
            let why = cause::message(&judgement.cause);
            let command = rerun(Solution { problem, source }, case);
            warn(format!("the reference itself fails case {case}: {why}"));
            warn(format!("its answers may be wrong; see `{command}`"));
        }
        Notice::Started { seed } => {
            say(format!("stressing {} with --seed {seed}", solution.source.path.display()))
        }
        Notice::Progress(stage, coverage) => {
            let mut line = format!("{}: {}", doing(stage), count(coverage.ran, "input"));
            if !coverage.slowest_name.is_empty() {
                let time = show_duration(coverage.slowest);
                line += &format!("; slowest {time}: {}", coverage.slowest_name);
            }
            progress::show(&line);
        }
        Notice::Shrunk(size) => {
            progress::show(&format!("shrinking: {size} so far; Ctrl-C keeps it"))
        }
        Notice::Confirming => progress::show("a limit was passed; trying the judge's build alone"),
        Notice::MeasuringGrowth => progress::show("too slow; measuring how the time grows"),
    }
}

fn doing(stage: Stage) -> &'static str {
    match stage {
        Stage::Kept => "kept find",
        Stage::Small => "small",
        Stage::Ladder => "sizes",
        Stage::Largest => "largest",
        Stage::Shapes => "shapes",
        Stage::Mixes => "mixes",
        Stage::Slowest => "the slowest",
    }
}
