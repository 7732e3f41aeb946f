//! `just stress`: small inputs against a shell loop, and what the largest ones cost.

use crate::race::{peer, race, shell, workspace};
use crate::sandbox::{Sandbox, package};

pub fn small() {
    const INPUTS: usize = 3000;
    let sandbox = workspace();
    for problem in ["stones", "tiles"] {
        let ours = format!("just stress {problem} --runs {INPUTS} --seed 1");
        shell(&sandbox, &ours);
        let [generator, solution, reference] = [
            format!("examples/{problem}-gen"),
            problem.into(),
            format!("examples/{problem}-brute"),
        ]
        .map(|name| sandbox.target.join("debug").join(name).display().to_string());
        let bash = format!(
            "for seed in $(seq {INPUTS}); do '{generator}' $seed >in; '{solution}' <in >a; '{reference}' <in >b; cmp a b; done"
        );
        race(
            &sandbox,
            &format!("stressing {problem} with {INPUTS} inputs"),
            3,
            &[("just stress", ours), ("bash loop", bash)],
        );
    }
    from_the_header(&sandbox);
    if let Some(oj) = peer(
        &sandbox,
        "oj",
        "generate-input -j 2 -d $(mktemp -d -p .) -c \"$CARGO_TARGET_DIR\"/debug/examples/stones-brute \"$CARGO_TARGET_DIR/debug/examples/stones-gen 1\" 1000",
    ) {
        let title = "1000 inputs of stones, where oj runs only the generator and the reference";
        race(
            &sandbox,
            title,
            1,
            &[
                ("just stress", "just stress stones --runs 1000".into()),
                ("oj generate-input -j 2", oj),
            ],
        );
    }
    let hunt = |greedy| (greedy, format!("just stress stones --solution {greedy} || test $? = 1"));
    race(
        &sandbox,
        "finding and shrinking a grid",
        5,
        &["greedy_from_piles", "greedy_from_holes"].map(hunt),
    );
}

pub const LIST: &str = "input = '''\nn\na[n]\n'''";

pub fn header(input: &str, rules: &str) -> String {
    format!("{input}\nconstraints = '''\n{}\n'''", rules.replace(';', "\n"))
}

pub fn template() -> String {
    std::fs::read_to_string(package().join("templates/solution.rs")).unwrap()
}

/// The same problem, with its inputs drawn in the tool and by a generator's process.
fn from_the_header(sandbox: &Sandbox) {
    for name in ["stated", "written"] {
        sandbox.problem(name, &header(LIST, "1 <= n <= 8;1 <= a <= 1e9"), &template());
        sandbox.write(&format!("problems/{name}/brute.rs"), template());
        shell(sandbox, &format!("just stress {name} --runs 1"));
    }
    sandbox.edit("problems/written/gen.rs", "fn main", "// Edited.\nfn main");
    let stress = |name| format!("just stress {name} --runs 3000 --seed 1");
    race(
        sandbox,
        "3000 small inputs",
        3,
        &[("from gen.rs", stress("written")), ("from the header", stress("stated"))],
    );
}

pub fn largest() {
    let sandbox = workspace();
    for (name, settings) in
        [("plain", String::new()), ("bounded", header(LIST, "1 <= n <= 2e5;1 <= a <= 1e9"))]
    {
        sandbox.problem(name, &settings, &template());
        sandbox.case(&format!("{name}/1"), "2\n1 2\n", "3\n");
    }
    for (verb, flags) in [("bundle", "--judge atcoder"), ("test", "")] {
        let call = |name| format!("just {verb} {name} {flags}");
        race(
            &sandbox,
            &format!("a warm `just {verb}`"),
            5,
            &[("no constraints", call("plain")), ("n up to 200,000", call("bounded"))],
        );
    }
}
