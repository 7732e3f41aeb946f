//! A generator for a problem that has none: `format` reads the solution, and `code` writes it.

mod census;
mod code;
mod format;

use crate::report::say;
use crate::workspace::Workspace;
use crate::workspace::problem::{GENERATOR, Problem, Source};
use crate::workspace::settings::Settings;
use anyhow::{Result, anyhow, bail};

pub const HEADER: &str =
    "//! Derived from the solution's `input!`. The ranges are guesses: fit them to the statement.";

/// Writes the missing `gen.rs` from the solution's `input!` calls, or else leaves a template.
pub fn write_generator(workspace: &Workspace, problem: &Problem) -> Result<()> {
    let settings = Settings::load(workspace, problem, &problem.solution)?;
    let from = problem.solution.path.display();
    let path = Source::companion(&problem.name, GENERATOR).path;
    let file = syn::parse_file(&workspace.read(&problem.solution.path)?).map_err(|error| {
        let line = error.span().start().line;
        anyhow!("{from}:{line}: {error}; `just test {}` has the details", problem.name)
    })?;
    let format = match settings.is_interactive(problem) {
        true => Err("the input is the interactor's to read".into()),
        false => format::read(&file),
    };
    match format {
        Ok(format) => {
            let source = format!("{HEADER}\n\n{}", code::generator(&format));
            workspace.create(&path, source.as_bytes())?;
        }
        Err(part) => {
            workspace.create(&path, workspace.template(GENERATOR)?.as_bytes())?;
            let advice = format!("fill in the template at {}, then run this again", path.display());
            bail!("cannot derive a generator from {from}: {part}\n{advice}");
        }
    }
    let advice = "edit its ranges to fit the statement";
    say(format!("wrote {} from the solution's `input!`; {advice}", path.display()));
    Ok(())
}
