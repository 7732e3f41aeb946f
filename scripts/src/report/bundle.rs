//! What `bundle` says: why there is no file, or how far the file is proven.

use super::screen::{Screen, Style, warn};
use super::{progress, uncompiled};
use crate::bundle::{Bundle, CaseResults, Clippy, Cost, CrlfFailure, Finding, Hindrance, Novelty};
use crate::bundle::{OtherVersion, Proof, Refusal, Refused, Request, Squeeze, Stage};
use crate::text::{clip, shell_word};
use crate::units::{count, grouped};
use crate::verdict::Verdict;
use crate::verdict::suite::Tally;
use crate::workspace::judges::{self, ANY, Edition, Judge};

/// How many findings of one kind get a line.
const FINDINGS_SHOWN: usize = 5;
/// This many writes take tens of milliseconds here, and longer in a judge's sandbox.
const MANY_WRITES: u64 = 20_000;

pub fn stage(stage: Stage) {
    progress::show(match stage {
        Stage::Reading => "bundling",
        Stage::Compiling => "compiling the bundle",
        Stage::CompilingWithChecks => "compiling it with overflow checks, for the largest inputs",
    });
}

pub fn refused(request: &Request, Refused { refusal, other_versions }: &Refused) {
    let judge = request.judge;
    not_bundled(request, &headline(refusal, judge));
    Screen::Stderr.raw(&uncompiled::first_errors(&details(refusal)));
    let is_too_new = matches!(refusal, Refusal::TooNew { .. });
    let is_judge_s_doing =
        is_too_new || matches!(refusal, Refusal::TooLarge { .. } | Refusal::Errors { .. });
    if judge.name == ANY && is_judge_s_doing {
        let (rustc, limit) = (judge.rustc, grouped(judge.limit));
        Screen::Stderr.say(format!(
            "no judge is named, so defaults hold (rustc {rustc}, {limit} bytes); --judge names one"
        ));
    }
    for other in other_versions {
        Screen::Stderr.say(other_version(other, judge));
    }
    // Taking the judge's version of a crate is the better advice.
    if (other_versions.is_empty() || is_too_new)
        && let Some(advice) = advice(refusal, judge)
    {
        Screen::Stderr.say(advice);
    }
}

/// `flags` are those of the call, to be typed again.
pub fn fails_its_cases(request: &Request, flags: &str) {
    not_bundled(request, "it does not pass its cases");
    let name = shell_word(&request.solution.problem.name);
    Screen::Stderr.say(format!(
        "if the output is right all the same, as where many answers are:\n  just bundle {name}{flags} --force"
    ));
}

fn not_bundled(Request { solution, judge, .. }: &Request, why: &str) {
    let line = format!("{} for {}: {why}", solution.title(), judge.name);
    Screen::Stderr.labelled(Style::Bad, "not bundled:", line);
}

fn headline(refusal: &Refusal, judge: &Judge) -> String {
    match refusal {
        Refusal::Uncompiled(_) => "it does not compile".into(),
        Refusal::Unusable(why) => why.clone(),
        Refusal::NotInlinable { package, hindrance } => {
            not_inlinable(package.as_deref(), hindrance)
        }
        Refusal::TooLarge { size, .. } => {
            let [size, limit] = [*size, judge.limit].map(grouped);
            format!("it is {size} bytes, and the limit is {limit}. What costs most:")
        }
        Refusal::Errors { edition, .. } => format!("it does not compile under edition {edition}"),
        Refusal::TooNew { .. } => format!("it uses what the judge's Rust {} lacks", judge.rustc),
        Refusal::UnixOnly(_) => {
            "it uses what only Unix has, and the judge builds on Windows".into()
        }
    }
}

fn not_inlinable(package: Option<&str>, hindrance: &Hindrance) -> String {
    let owner = package.unwrap_or("the solution");
    let of_crate = |why: &str| format!("the crate {owner} cannot be inlined: {why}");
    match hindrance {
        Hindrance::ProcMacro(name) => format!(
            "`{name}` is a proc macro of {owner}, and cannot be inlined; write out what it does"
        ),
        Hindrance::ReadsTheMachine(name) => {
            format!("{owner} uses `{name}!`, which would find nothing on the judge")
        }
        Hindrance::Native => of_crate("it calls the operating system or a native library"),
        Hindrance::GeneratedCode => of_crate("it has a build script that generates code"),
        Hindrance::Unreadable(why) => of_crate(why),
    }
}

fn details(refusal: &Refusal) -> Vec<String> {
    match refusal {
        Refusal::Uncompiled(uncompiled) => uncompiled::errors(uncompiled),
        Refusal::Unusable(_) | Refusal::NotInlinable { .. } => Vec::new(),
        Refusal::TooLarge { costs, .. } => costs.iter().map(cost).collect(),
        Refusal::Errors { errors, .. } => errors.clone(),
        Refusal::TooNew { novelties, calls, .. } => {
            let line = |Finding { what, place }: &Finding<&Novelty>| {
                format!("{place}: {} came with {}; {}", what.what, what.since, what.instead)
            };
            novelties.iter().map(line).chain(calls.iter().cloned()).collect()
        }
        Refusal::UnixOnly(found) => {
            found.iter().map(|Finding { what, place }| format!("{place}: `{what}`")).collect()
        }
    }
}

fn cost(Cost { bytes, krate, parts }: &Cost) -> String {
    let parts =
        Vec::from_iter(parts.iter().map(|(name, bytes)| format!("{name} {}", grouped(*bytes))));
    let parts = if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) };
    format!("{:>9}  {}{parts}", grouped(*bytes), krate.as_deref().unwrap_or("your code"))
}

fn advice(refusal: &Refusal, judge: &Judge) -> Option<String> {
    Some(match refusal {
        Refusal::Uncompiled(uncompiled) => return uncompiled::hint(uncompiled),
        Refusal::NotInlinable {
            hindrance: Hindrance::ProcMacro(_) | Hindrance::ReadsTheMachine(_),
            ..
        } => return None,
        Refusal::NotInlinable { .. } => {
            format!("if the judge has the crate that you use, list it in {}", judges::FILE)
        }
        Refusal::Errors { edition: Edition::E2018, errors }
            if errors.iter().any(|error| error.contains(".into_iter()")) =>
        {
            "there an array's `a.into_iter()` gives references; write `IntoIterator::into_iter(a)`"
                .into()
        }
        Refusal::TooNew { proof, .. } => {
            let remedy = remedy(proof, judge);
            format!("that check knows new syntax and calls, but not all that is new; {remedy}")
        }
        Refusal::UnixOnly(_) => {
            "use `std::io::stdin()` and `stdout()`, or put it under `#[cfg(unix)]`".into()
        }
        _ => return None,
    })
}

fn other_version(OtherVersion { name, ours }: &OtherVersion, judge: &Judge) -> String {
    let theirs = &judge.crates[name];
    let (site, version) = (judge.title(), theirs.version.as_deref().unwrap_or("*"));
    let line = theirs.line(name);
    format!("{site} has {name} {version}, not {ours}; to use that, write in Cargo.toml: {line}")
}

/// How to have a bundle compiled by the judge's own rustc.
fn remedy(proof: &Proof, judge: &Judge) -> String {
    if proof.could_match_judge {
        return format!("to be sure: rustup toolchain install {}", judge.rustc);
    }
    format!("cargo cannot build the judge's crates with rustc {}", judge.rustc)
}

/// All that there is to say of a file before the line that hands it over.
pub fn proven(request: &Request, screen: Screen, bundle: &Bundle, cases: &CaseResults) {
    let Request { solution, judge, .. } = *request;
    debug_prints(&bundle.debug_prints);
    other_crates(bundle, judge);
    screen.say(facts(bundle, judge, &cases.tally));
    unchecked_calls(&bundle.proof, judge);
    if cases.tally.cases.is_empty() && cases.tally.of_the_whole.is_none() {
        let name = &solution.problem.name;
        warn(format!("{name} has no cases, so the bundle was compiled but never run"));
    }
    if let Some(CrlfFailure { case, verdict }) = &cases.fails_with_crlf {
        warn(format!(
            "case {case} gets {verdict} if its lines end in CRLF, as they may on {}\n\
             read tokens, or trim each line",
            judge.title()
        ));
    }
    let failures = cases.tally.failures().map(|(name, verdict)| format!("{name} ({verdict})"));
    let unjudged =
        cases.tally.of_the_whole.map(|verdict| format!("none could be judged ({verdict})"));
    let which = clip(&Vec::from_iter(failures.chain(unjudged)).join(", "), 200);
    if !which.is_empty() {
        warn(format!("it is handed over although it does not pass its cases: {which}"));
    }
}

/// What was proven, and by what that differs from the judge's own.
fn facts(Bundle { proof, provided, .. }: &Bundle, judge: &Judge, tally: &Tally) -> String {
    let mut line = format!("compiled with rustc {}", proof.rustc);
    if proof.rustc != judge.rustc {
        line += &format!(" (judge: {})", judge.rustc);
    }
    let editions = Vec::from_iter(proof.editions.iter().map(Edition::to_string));
    line += &format!(" under edition {}", editions.join(", "));
    if !tally.cases.is_empty() || tally.of_the_whole.is_some() {
        line += &format!("; {} passed", count(tally.count(Verdict::AC), "case"));
    }
    if let only_run @ 1.. = tally.count(Verdict::NA) {
        line += &format!("; {} with no answer only ran within the limits", grouped(only_run));
    }
    let unknown = provided.iter().filter(|used| judge.crates[&used.name].version.is_none());
    let unknown = Vec::from_iter(unknown.map(|used| used.name.as_str()));
    if !unknown.is_empty() {
        line += &format!("; the judge's version of {} is unknown", unknown.join(" and "));
    }
    line
}

/// `writes` is the most that a largest input took.
pub fn separate_writes(writes: u64) {
    if writes >= MANY_WRITES {
        let writes = grouped(writes as usize);
        warn(format!("a largest input took {writes} separate writes; put #[fastout] on main"));
    }
}

fn debug_prints(prints: &[Finding<String>]) {
    for Finding { what, place } in prints.iter().take(FINDINGS_SHOWN) {
        warn(format!("{place}: `{what}!` is left in, and takes time on the judge"));
    }
    if let more @ 1.. = prints.len().saturating_sub(FINDINGS_SHOWN) {
        Screen::Stderr.say(format!("… and {} more", grouped(more)));
    }
}

fn other_crates(bundle: &Bundle, judge: &Judge) {
    for used in &bundle.provided {
        let (name, ours) = (&used.name, &used.version);
        if let Some(theirs) = &judge.crates[name].version
            && !format!("{ours}.").starts_with(&format!("{theirs}."))
        {
            warn(format!("the judge has {name} {theirs}, but {ours} was used"));
        }
        for feature in &used.doubtful_features {
            warn(format!("the judge's {name} is not known to have the feature `{feature}`"));
        }
    }
    for other in &bundle.other_versions {
        warn(format!("{} was inlined: {}", other.name, other_version(other, judge)));
    }
}

fn unchecked_calls(proof: &Proof, judge: &Judge) {
    let too_new = format!("calls too new for Rust {}", judge.rustc);
    let remedy = remedy(proof, judge);
    warn(match &proof.clippy {
        Clippy::NotNeeded | Clippy::Ran => return,
        Clippy::Missing => format!(
            "without clippy nothing checked for {too_new}\nrustup component add clippy; {remedy}"
        ),
        Clippy::Failed(why) => {
            format!("clippy, which looks for {too_new}, failed: {why}\n{remedy}")
        }
    });
}

/// `place` is where the file went.
pub fn ready(Request { judge, .. }: &Request, screen: Screen, bundle: &Bundle, place: &str) {
    let [size, limit] = [bundle.text.len(), judge.limit].map(grouped);
    let site = if judge.name == ANY { "the judge" } else { &judge.name };
    let language = match bundle.proof.editions[..] {
        [edition] => format!("Rust {edition}"),
        _ => "Rust".into(),
    };
    let squeeze = match bundle.squeeze {
        Squeeze::None => "",
        Squeeze::PublishedCompacted => "; the crates were compacted to fit",
        Squeeze::OwnUncommented => {
            "; to fit, any published crates were compacted, and your library lost its comments"
        }
        Squeeze::OwnCompacted => "; the crates were compacted to fit, your library too",
    };
    let line = format!("{place}, {size} of {limit} bytes; on {site}, choose {language}{squeeze}");
    screen.labelled(Style::Good, "ready:", line);
}
