//! What `just stress` says on its way.

use crate::report::judging::{cause, rerun};
use crate::report::progress;
use crate::report::screen::{say, warn};
use crate::stress::findings::Notice;
use crate::units::count;
use crate::workspace::model::ShapeSource;
use crate::workspace::problem::{Role, Solution, Source};

pub fn event(solution: Solution, event: Notice) {
    let problem = solution.problem;
    match event {
        Notice::WroteGenerator(from) => {
            let path = Source::with_role(&problem.name, Role::Generator).path;
            let from =
                if from == ShapeSource::Header { "the header" } else { "the solution's `input!`" };
            say(format!(
                "wrote {} from {from}; edit it to add what no rule can say",
                path.display()
            ));
        }
        Notice::CaseBreaks(case, broken) => warn(format!("case {case} breaks {broken}")),
        Notice::CaseMisfits(case, misfit) => {
            warn(format!("the header's `input` does not read case {case}: {misfit}"))
        }
        Notice::SolutionFails(case, judgement) => {
            let why = cause::message(&judgement.cause);
            warn(format!(
                "the solution already fails case {case}: {why}; see `{}`",
                rerun(solution, case)
            ));
        }
        Notice::ReferenceFails(case, judgement) => {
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
        Notice::Started { seed } => {
            say(format!("stressing {} with --seed {seed}", solution.source.path.display()))
        }
        Notice::Ran(inputs) => progress::show(&format!("{} ran", count(inputs, "input"))),
        Notice::Shrunk(size) => {
            progress::show(&format!("shrinking: {size} so far; Ctrl-C keeps it"))
        }
        Notice::Largest { number, of } => {
            progress::show(&format!("largest input {number} of {of}"))
        }
    }
}
