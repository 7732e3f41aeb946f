//! The two solutions against C++.

use crate::race::{race, shell, workspace};

const ONLY_READS: &str =
    "fn main() { while !proconio::is_stdin_empty() { proconio::input! { _token: String } } }";

fn room(side: usize, walls: f64, rng: &mut fastrand::Rng) -> String {
    let mut tiles: Vec<_> =
        (0..side * side).map(|_| if rng.f64() < walls { '#' } else { '.' }).collect();
    tiles[rng.usize(..side * side)] = '@';
    format!(
        "{side} {side}\n{}\n",
        tiles.chunks(side).map(String::from_iter).collect::<Vec<_>>().join("\n")
    )
}

fn grids(cells: usize, stones: usize) -> Vec<String> {
    let starting_with = |first| {
        grids(cells - 1, stones - first)
            .into_iter()
            .map(move |rest| format!("{first}{}{rest}", if cells % 3 == 1 { "\n" } else { " " }))
    };
    if cells == 1 {
        vec![format!("{stones}\n")]
    } else {
        (0..=stones).flat_map(starting_with).collect()
    }
}

pub fn against_cpp() {
    let (sandbox, mut rng) = (workspace(), fastrand::Rng::with_seed(1));
    sandbox.write("problems/tokens.rs", ONLY_READS);
    sandbox.judge("test tiles").exits(0);
    shell(&sandbox, "cargo build --release");
    for problem in ["tiles", "stones"] {
        shell(&sandbox, &format!("c++ -O2 -o {problem}-cpp scripts/benches/bench/{problem}.cpp"));
    }
    let duel = |problem: &str, title: &str, input: String| {
        sandbox.write("input", input);
        let release = "\"$CARGO_TARGET_DIR\"/release";
        let entrants = [
            ("C++", format!("./{problem}-cpp <input >theirs")),
            (problem, format!("{release}/{problem} <input >ours")),
            ("only reading with proconio", format!("{release}/tokens <input")),
        ];
        race(&sandbox, title, 9, &entrants);
        shell(&sandbox, "cmp ours theirs");
    };
    let mixed = (0..50_000).map(|_| room(20, 0.05 + 0.35 * rng.f64(), &mut rng)).collect();
    duel("tiles", "50,000 rooms of 20x20, each with 5 to 40% walls", mixed);
    for percent in [10, 30, 50] {
        let rooms = (0..50_000).map(|_| room(20, f64::from(percent) / 100.0, &mut rng)).collect();
        duel("tiles", &format!("50,000 rooms of 20x20, {percent}% walls"), rooms);
    }
    duel("stones", "all 24,310 grids", grids(9, 9).concat());
    sandbox.edit("problems/tiles.rs", "32MB", "1GB");
    sandbox.case("tiles/huge", room(3000, 0.0, &mut rng), "9000000");
    let result = &sandbox.judge("test tiles --case huge --release --json").exits(0).json()[0];
    println!("an open room of 3000x3000: {} MB", result["memory_kb"].as_u64().unwrap() >> 10);
}
