//! The tool behind the `just` recipes. docs/architecture.md is the map.

mod bundle;
mod commands;
mod import;
mod input;
mod process;
mod report;
mod stress;
mod text;
mod units;
mod verdict;
mod workspace;

use std::process::ExitCode;
use verdict::Status;

fn main() -> ExitCode {
    let mut args = std::env::args_os().skip(1);
    if args.next().is_some_and(|role| role == process::keeper::ROLE) {
        return ExitCode::from(u8::from(process::keeper::serve(args).is_err()));
    }
    let result = commands::run();
    report::progress::show("");
    match (result, process::interrupt()) {
        (_, Some(signal)) => ExitCode::from(128 + signal),
        (Ok(status), None) => ExitCode::from(status as u8),
        (Err(error), None) => {
            report::error(&error);
            ExitCode::from(Status::Faulty as u8)
        }
    }
}
