//! Times shell commands against each other.

use crate::sandbox::{Sandbox, package, run};
use std::process::Child;
use std::time::{Duration, Instant};

/// A copy of this repository, in which nothing need have been built.
pub fn clone() -> Sandbox {
    let (sandbox, repository) = (Sandbox::new(), package().parent().unwrap());
    let mut copy = sandbox.command("cp");
    let files = ["Cargo.toml", "Cargo.lock", "justfile", "problems", "scripts", "testcases"];
    run(copy.current_dir(repository).arg("-pR").args(files).arg(&sandbox.root), "").exits(0);
    sandbox
}

/// A [`clone`] with everything built, and the tool as `just` builds it.
pub fn workspace() -> Sandbox {
    let mut sandbox = clone();
    shell(&sandbox, "just test --all");
    sandbox.tool = sandbox.target.join("judge/judge");
    sandbox
}

/// Runs a script that must succeed, and gives its seconds.
pub fn shell(sandbox: &Sandbox, script: &str) -> f64 {
    let started = Instant::now();
    run(sandbox.command("bash").args(["-ec", script]), "").exits(0);
    started.elapsed().as_secs_f64()
}

/// Waits for its end, and gives its own peak resident memory in KB, or 0 without /proc.
pub fn peak_memory(child: &mut Child) -> usize {
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
        let status = status.unwrap_or_default();
        let high = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix(" kB"));
        peak = high.map_or(peak, |high| high.trim().parse().unwrap());
        std::thread::sleep(Duration::from_millis(1));
    }
    peak
}

pub fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

/// The first entrant is the baseline. They take turns, after one round to warm up.
pub fn race(sandbox: &Sandbox, title: &str, rounds: usize, entrants: &[(&str, String)]) {
    let round = |_| entrants.iter().map(|entrant| shell(sandbox, &entrant.1)).collect::<Vec<_>>();
    let times: Vec<_> = (0..=rounds).map(round).collect();
    let of = |at: usize| median(times[1..].iter().map(|round| round[at]).collect());
    println!("{title} (median of {rounds})");
    for (at, (name, _)) in entrants.iter().enumerate() {
        println!("  {name:32} {:8.3} s  {:5.2}x", of(at), of(at) / of(0));
    }
}

/// A peer's command, if it is installed; cut off from the network where the system allows.
pub fn peer(sandbox: &Sandbox, program: &str, arguments: &str) -> Option<String> {
    let works =
        |script: &str| run(sandbox.command("bash").args(["-c", script]), "").status == Some(0);
    if !works(&format!("command -v {program}")) {
        println!("({program} is not installed)");
        return None;
    }
    let offline =
        ["unshare -n", "unshare -rn"].into_iter().find(|prefix| works(&format!("{prefix} true")));
    Some(format!("{} {program} {arguments}", offline.unwrap_or("")))
}
