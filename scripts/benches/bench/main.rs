//! The figures in docs/performance.md. Each is a ratio to a baseline measured in the same run.

mod bundle;
mod contest;
mod hunt;
mod judging;
mod making;
mod race;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/product/sandbox/mod.rs"]
mod sandbox;
mod scores;
mod solutions;
mod statements;
mod stress;
mod written;

const PARTS: &[(&str, fn())] = &[
    ("first", judging::first_run),
    ("solutions", solutions::against_cpp),
    ("written", written::many_lines),
    ("cases", judging::many_cases),
    ("start", judging::start_up),
    ("last", judging::last_saved),
    ("output", judging::large_output),
    ("scores", scores::against_pahcer),
    ("bundle", bundle::against_rustc),
    ("stress", stress::small),
    ("largest", stress::largest),
    ("hunt", hunt::whole_runs),
    ("families", making::families),
    ("rules", making::rules),
    ("watch", contest::watch),
    ("listen", contest::listen),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    // This part needs pages, which the project does not hold.
    if let [part, folder] = &wanted[..]
        && part == "statements"
    {
        return statements::score(folder);
    }
    let names = Vec::from_iter(PARTS.iter().map(|part| part.0));
    if wanted.iter().any(|word| !names.contains(&word.as_str())) {
        eprintln!("usage: just bench [PART...], where the parts are {}", names.join(", "));
        eprintln!("       just bench statements FOLDER");
        std::process::exit(if wanted == ["--help"] { 0 } else { 2 });
    }
    for (_, part) in
        PARTS.iter().filter(|part| wanted.is_empty() || wanted.iter().any(|word| word == part.0))
    {
        part();
    }
}
