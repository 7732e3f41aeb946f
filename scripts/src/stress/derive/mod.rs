//! A generator for a problem that has none: `format` reads the solution, and `code` writes it.

mod alphabet;
mod census;
mod code;
mod format;

use crate::report::say;
use crate::workspace::problem::{Problem, Role, Solution, Source};
use crate::workspace::settings::Settings;
use crate::workspace::{Workspace, cases, files::replace, templates::Template};
use anyhow::{Result, anyhow, bail};

pub const HEADER: &str =
    "//! Derived from the solution's `input!`. The ranges are guesses: fit them to the statement.";

/// A template that is still to be filled in is as good as none.
pub fn lacks_generator(workspace: &Workspace, problem: &Problem) -> Result<bool> {
    let Some(generator) = problem.companion(Role::Generator) else { return Ok(true) };
    let template = Template::Generator.text(workspace)?;
    Ok(template.contains("todo!") && workspace.read(&generator.path)? == template)
}

/// Writes the missing `gen.rs` from the solution's `input!` calls, or else leaves a template.
pub fn write_generator(workspace: &Workspace, problem: &Problem) -> Result<()> {
    let settings = Settings::load(workspace, Solution::main(problem))?;
    let from = problem.solution.path.display();
    let path = Source::with_role(&problem.name, Role::Generator).path;
    let file = syn::parse_file(&workspace.read(&problem.solution.path)?).map_err(|error| {
        let line = error.span().start().line;
        anyhow!("{from}:{line}: {error}; `just test {}` has the details", problem.name)
    })?;
    let format = match settings.is_interactive(problem) {
        true => Err("the input is the interactor's to read".into()),
        false => format::read(&file),
    };
    let write = |code: String| match problem.companion(Role::Generator) {
        Some(_template) => replace(&workspace.root.join(&path), code.as_bytes()),
        None => workspace.create(&path, code.as_bytes()),
    };
    match format {
        Ok(format) => {
            let alphabet = alphabet::guess(&format.letters, &samples(workspace, problem)?);
            write(format!("{HEADER}\n\n{}", code::generator(&format.steps, alphabet)))?;
        }
        Err(part) => {
            write(Template::Generator.text(workspace)?)?;
            let advice = format!("fill in the template at {}, then run this again", path.display());
            bail!("cannot derive a generator from {from}: {part}\n{advice}");
        }
    }
    let advice = "edit its ranges to fit the statement";
    say(format!("wrote {} from the solution's `input!`; {advice}", path.display()));
    Ok(())
}

/// The first few inputs that can be read.
fn samples(workspace: &Workspace, problem: &Problem) -> Result<Vec<String>> {
    let paths = cases::find(workspace, problem)?.into_iter().filter_map(|case| case.input);
    let inputs =
        paths.filter_map(|path| String::from_utf8(cases::read(&workspace.root, &path).ok()?).ok());
    Ok(inputs.take(5).collect())
}
