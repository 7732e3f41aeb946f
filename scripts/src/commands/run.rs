use super::common;
use crate::build::Profile;
use crate::process::{Cancel, read_stdin, run_attached};
use crate::report::judging::Detail;
use crate::report::problems::{self, Acceptance};
use crate::report::{Screen, building};
use crate::text::unix_lines;
use crate::verdict::{Cause, Panic, Status};
use crate::workspace::Workspace;
use crate::workspace::cases::{self, Case};
use crate::workspace::problem::{Problem, Solution};
use crate::workspace::settings::comparison::Mode;
use crate::workspace::settings::{DataFiles, Settings};
use anyhow::Result;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

/// Run a solution once, with the judge's stack and no other limit
#[derive(clap::Args)]
pub struct Args {
    /// The problem to run [default: the one saved last]
    name: Option<String>,
    /// Give it this case's input [default: stdin]
    #[arg(long)]
    case: Option<String>,
    /// Save the output as that case's answer, if it has none
    #[arg(long, requires = "case")]
    accept: bool,
    /// Build as the judge does, without overflow checks
    #[arg(long)]
    release: bool,
    /// Build for a debugger, and print the line that starts one
    #[arg(long, conflicts_with = "release")]
    debug: bool,
}

/// Gives the solution's own exit status.
pub fn run(args: &Args, root: &Path) -> Result<u8> {
    let (workspace, cancel) = (common::open_in_step(root)?, Cancel::default());
    let problem = common::choose(&workspace, args.name.as_deref())?;
    let settings = Settings::load(&workspace, Solution::main(problem))?;
    let judge = settings.judge(&workspace.judges);
    let case = args.case.as_deref().map(|name| find_case(&workspace, problem, name)).transpose()?;
    let profile = match (args.debug, args.release) {
        (true, _) => Profile::Debugging,
        (_, true) => Profile::release_for(judge),
        _ => Profile::Dev,
    };
    let builder = common::builder(&workspace, &cancel)?;
    let compiled = match builder.build_one(&problem.solution, judge, &profile)? {
        Ok(compiled) => compiled,
        Err(uncompiled) => {
            let judgement = Cause::Uncompiled(Box::new(uncompiled)).into();
            Screen::Stderr.raw(&Detail::new(Screen::Stderr, &problem.name, &judgement).text);
            return Ok(Status::Failed as u8);
        }
    };
    if Screen::Stderr.is_terminal() {
        building::warnings(&compiled.warnings, &workspace.judges);
    }
    let stack = settings.limits(judge).stack;
    if args.debug {
        let input = case.as_ref().and_then(|case| Some(root.join(case.input.as_ref()?)));
        problems::debugger_line(&compiled.original, input.as_deref(), stack);
    }

    let is_exact = settings.comparison(judge).mode == Mode::Exact;
    let input = case.as_ref().map(|case| case.read_input(root)).transpose()?;
    let input = match input {
        Some(input) => Some(if is_exact { input } else { unix_lines(input) }),
        None if settings.files.input.is_some() => Some(read_stdin(&cancel)?),
        None => None,
    };
    let folder = workspace.scratch()?;
    let mut command = Command::new(&compiled.executable);
    command.envs(&judge.variables).current_dir(root);
    connect(&mut command, folder.path(), &settings.files, input, args.accept)?;
    let status = run_attached(&mut command, stack, &cancel)?;

    let output =
        fs::read(folder.path().join(settings.files.output.as_deref().unwrap_or(STDOUT))).ok();
    io::stdout().write_all(output.as_deref().unwrap_or_default())?;
    if let Some(case) = case.filter(|_| args.accept) {
        let stderr = fs::read(folder.path().join(STDERR))?;
        io::stderr().write_all(&stderr)?;
        // A thread can panic without ending the program.
        let has_succeeded = status == 0 && Panic::find(&String::from_utf8_lossy(&stderr)).is_none();
        accept(&workspace, &case, output.filter(|_| has_succeeded))?;
    }
    Ok(status)
}

const STDIN: &str = ".stdin";
const STDOUT: &str = ".stdout";
const STDERR: &str = ".stderr";

fn find_case(workspace: &Workspace, problem: &Problem, name: &str) -> Result<Case> {
    let all = cases::find(workspace, problem)?;
    all.iter().find(|case| case.is_called(name)).cloned().ok_or_else(|| cases::unknown(name, &all))
}

/// Puts the input where the solution reads it. The output goes to a file in `folder` if it is the
/// solution's way, or is to be kept.
fn connect(
    command: &mut Command,
    folder: &Path,
    files: &DataFiles,
    input: Option<Vec<u8>>,
    keeps_output: bool,
) -> Result<()> {
    if let Some(input) = input {
        let path = folder.join(files.input.as_deref().unwrap_or(STDIN));
        fs::write(&path, input)?;
        command.stdin(if files.input.is_some() { Stdio::null() } else { File::open(path)?.into() });
    }
    if keeps_output {
        command.stderr(File::create(folder.join(STDERR))?);
    }
    if keeps_output && files.output.is_none() {
        command.stdout(File::create(folder.join(STDOUT))?);
    }
    if *files != DataFiles::default() {
        command.current_dir(folder);
    }
    Ok(())
}

fn accept(workspace: &Workspace, case: &Case, output: Option<Vec<u8>>) -> Result<()> {
    let path = case.input.clone().unwrap_or_default().with_extension("out");
    problems::accepted(match (&case.answer, output) {
        (Some(answer), _) => Acceptance::HasAnswer(answer),
        (None, None) => Acceptance::RunFailed,
        (None, Some(output)) => {
            workspace.create(&path, &output).map(|()| Acceptance::Saved(&path))?
        }
    });
    Ok(())
}
