//! What `just stress` says on its way.

use crate::report::judging::{cause, rerun};
use crate::report::progress;
use crate::report::screen::{say, warn};
use crate::stress::outcome::Event;
use crate::units::count;
use crate::workspace::model::ShapeSource;
use crate::workspace::problem::{Role, Solution, Source};

pub fn event(solution: Solution, event: Event) {
    let problem = solution.problem;
    match event {
        Event::WroteGenerator(from) => {
            let path = Source::with_role(&problem.name, Role::Generator).path;
            let from =
                if from == ShapeSource::Header { "the header" } else { "the solution's `input!`" };
            say(format!(
                "wrote {} from {from}; edit it to add what no rule can say",
                path.display()
            ));
        }
        Event::CaseBreaks(case, broken) => warn(format!("case {case} breaks {broken}")),
        Event::CaseMisfits(case, misfit) => {
            warn(format!("the header's `input` does not read case {case}: {misfit}"))
        }
        Event::SolutionFails(case, judgement) => {
            let why = cause::message(&judgement.cause);
            warn(format!(
                "the solution already fails case {case}: {why}; see `{}`",
                rerun(solution, case)
            ));
        }
        Event::ReferenceFails(case, judgement) => {
            let source = &Source::with_role(&problem.name, Role::Reference);
            warn(format!(
                "the reference itself fails case {case}: {}",
                cause::message(&judgement.cause)
            ));
            warn(format!(
                "its answers may be wrong; see `{}`",
                rerun(Solution { problem, source }, case)
            ));
        }
        Event::Started { seed } => {
            say(format!("stressing {} with --seed {seed}", solution.source.path.display()))
        }
        Event::Ran(inputs) => progress::show(&format!("{} ran", count(inputs, "input"))),
        Event::Shrunk(size) => {
            progress::show(&format!("shrinking: {size} so far; Ctrl-C keeps it"))
        }
        Event::Largest { number, of } => progress::show(&format!("largest input {number} of {of}")),
    }
}
