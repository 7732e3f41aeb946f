//! Scores `just add` on real statements, through the tool itself.
//!
//! A folder holds `.jsonl` files with one page a line: `id`, `text` as a browser copies it, and
//! `samples`, the true pairs of input and answer.

use crate::sandbox::{Sandbox, run};
use serde::Deserialize;
use std::fs;
use std::path::Path;
use std::process::Command;

#[derive(Clone, Deserialize)]
struct Page {
    id: String,
    text: String,
    samples: Vec<[String; 2]>,
}

#[derive(Default)]
struct Score {
    pages: usize,
    exact: usize,
    /// Of those that are exact.
    warned: usize,
    /// The ids of the pages that were taken wrongly without a warning.
    silently_wrong: Vec<String>,
    /// The other pages that were not exact: refused, or taken with a warning.
    doubted: Vec<String>,
    /// How many pages got an `input`.
    with_input: usize,
    /// The pages whose written code reads every sample to its end, each with that code.
    read: Vec<(Page, String)>,
}

pub fn score(folder: &str) {
    // Cargo runs a benchmark in its package, and leaves `PWD` where the user is.
    let folder = &Path::new(&std::env::var_os("PWD").unwrap_or_default()).join(folder);
    let files =
        fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut files: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "jsonl"));
    files.sort();
    assert!(!files.is_empty(), "{} holds no .jsonl file", folder.display());
    println!(
        "| statements | pages | exact | of them warned | silently wrong | `input` | code reads all |"
    );
    println!("|---|---|---|---|---|---|---|");
    let mut scores = Vec::new();
    for file in files {
        let name = file.file_stem().unwrap().to_string_lossy().into_owned();
        let text = fs::read_to_string(&file).unwrap();
        let pages: Vec<Page> =
            text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let score = score_pages(&pages);
        let Score { pages, exact, warned, .. } = score;
        let [input, read] = [score.with_input, score.read.len()].map(|part| share(part, pages));
        let warned = share(warned, exact);
        let (exact, wrong) = (share(exact, pages), score.silently_wrong.len());
        println!("| {name} | {pages} | {exact} | {warned} | {wrong} | {input} | {read} |");
        scores.push((name, score));
    }
    for (name, score) in &scores {
        for (fate, ids) in [
            ("silently wrong", &score.silently_wrong),
            ("refused, or wrong with a warning", &score.doubted),
        ] {
            if !ids.is_empty() {
                println!("{name}, {fate}: {}", ids.join(" "));
            }
        }
    }
    // This takes a second or two a page, so it comes last.
    let sandbox = Sandbox::new();
    for (name, Score { pages, read, .. }) in &scores {
        let complete = read.iter().filter(|(page, code)| is_complete(&sandbox, page, code)).count();
        println!(
            "{name}, nothing guessed or unenforced by `just stress`: {}",
            share(complete, *pages)
        );
    }
}

fn share(part: usize, all: usize) -> String {
    format!("{part} ({:.1}%)", 100.0 * part as f64 / all.max(1) as f64)
}

fn score_pages(pages: &[Page]) -> Score {
    let (sandbox, mut score) = (Sandbox::new(), Score { pages: pages.len(), ..Score::default() });
    let mut written = Vec::new();
    for page in pages {
        let _ = fs::remove_dir_all(sandbox.root.join("testcases/page"));
        let _ = fs::remove_file(sandbox.root.join("problems/page.rs"));
        sandbox.judge("new page").exits(0);
        let added = run(sandbox.command(&sandbox.tool).args(["add", "page"]), page.text.as_str());
        // Warnings about a sample name its line.
        let is_doubted = added.status != Some(0) || added.stderr.contains("warning: line ");
        let code = sandbox.read("problems/page.rs");
        score.with_input += usize::from(code.contains("//! input = "));
        match (is_exact(&sandbox, page), is_doubted) {
            (true, _) => {
                score.exact += 1;
                score.warned += usize::from(is_doubted);
            }
            (false, true) => score.doubted.push(page.id.clone()),
            (false, false) => score.silently_wrong.push(page.id.clone()),
        }
        if added.stdout.contains("wrote the reading code") {
            written.push((page, code));
        }
    }
    if written.is_empty() {
        return score;
    }
    let readers = compile_together(&sandbox, written.iter().map(|(_, code)| code.as_str()));
    for (number, (page, code)) in written.iter().enumerate() {
        let reads = |[input, _]: &[String; 2]| {
            run(Command::new(&readers).arg(number.to_string()), input.as_str()).stdout == "read"
        };
        if page.samples.iter().all(reads) {
            score.read.push(((*page).clone(), code.clone()));
        }
    }
    score
}

/// White space at the ends of lines and of the text does not count, and neither does order.
fn is_exact(sandbox: &Sandbox, page: &Page) -> bool {
    let trimmed = |text: &str| {
        let text = text.replace('\u{a0}', " ");
        text.trim_matches('\n').trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
    };
    let files = sandbox.list("testcases/page");
    let case = |name: &str| {
        ["in", "out"].map(|side| trimmed(&sandbox.read(&format!("testcases/page/{name}.{side}"))))
    };
    let mut taken: Vec<_> =
        files.iter().filter_map(|file| file.strip_suffix(".in")).map(case).collect();
    let mut right: Vec<_> =
        page.samples.iter().map(|pair| pair.each_ref().map(|text| trimmed(text))).collect();
    taken.sort();
    right.sort();
    right.dedup();
    taken == right
}

/// One program of all, since each build takes a second. Its argument chooses the one to run, and it
/// prints `read` if that leaves nothing of the input.
fn compile_together<'a>(
    sandbox: &Sandbox,
    programs: impl Iterator<Item = &'a str>,
) -> std::path::PathBuf {
    let (mut modules, mut mains) = (String::new(), String::new());
    for (number, code) in programs.enumerate() {
        modules += &format!("mod p{number} {{\n{}}}\n", code.replace("fn main", "pub fn main"));
        mains += &format!("p{number}::main, ");
    }
    let main = format!(
        "fn main() {{
            let mains: &[fn()] = &[{mains}];
            mains[std::env::args().nth(1).unwrap().parse::<usize>().unwrap()]();
            if proconio::is_stdin_empty() {{ print!(\"read\") }}
        }}"
    );
    sandbox.write("problems/page.rs", modules + &main);
    run(sandbox.command("cargo").args(["build", "--bin", "page"]), "").exits(0);
    let copy = sandbox.root.join("readers");
    fs::copy(sandbox.target.join("debug/page"), &copy).unwrap();
    copy
}

/// Asks `just stress`. The header's `input` alone decides what it guesses, so a `main` that does
/// nothing stands in for the reading code.
fn is_complete(sandbox: &Sandbox, page: &Page, code: &str) -> bool {
    let header: String =
        code.split_inclusive('\n').take_while(|line| line.starts_with("//!")).collect();
    if header.contains("//! # ") {
        return false;
    }
    for folder in ["testcases/page", "problems/page"] {
        let _ = fs::remove_dir_all(sandbox.root.join(folder));
    }
    sandbox.write("problems/page.rs", header + "fn main() {}\n");
    for (number, [input, _]) in page.samples.iter().enumerate() {
        sandbox.write(&format!("testcases/page/{number}.in"), input);
    }
    let ran = sandbox.judge("stress page --runs 3");
    let said = format!("{}{}", ran.stdout, ran.stderr);
    ran.status == Some(0) && !said.contains("guessed:") && !said.contains("not enforced:")
}
