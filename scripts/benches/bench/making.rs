//! What one input costs to make, in each family and under each rule, against reading it.

use crate::race::{median, peak_memory, shell, workspace};
use crate::sandbox::Sandbox;
use crate::stress::template;
use std::io::Read;
use std::process::Stdio;

/// A name, an `input` and its rules. It has `SIZE` values or letters in all.
type Model = (&'static str, &'static str, &'static str);

const LIST: &str = "n;a[n]";
const GRID: &str = "h w;h times:; row";
const PAIRS: &str = "n;n times:; x y";
const EDGES: &str = "n m;m times:; u v";

#[rustfmt::skip]
const STRUCTURES: [Model; 9] = [
    ("lists and numbers", LIST, "1 <= n <= SIZE;1 <= a <= 1e9"),
    ("permutations", LIST, "1 <= n <= SIZE;permutation a"),
    ("strings", "s;t", "1 <= |s|, |t| <= SIZE/2;s consists of a-z;t consists of a-z"),
    ("grids", GRID, "1 <= h <= SIZE/1000;1 <= w <= 1000;|row| = w;row consists of .#"),
    ("parents", "n;p[n-1]", "2 <= n <= SIZE;1 <= p <= i"),
    ("trees", "n;n-1 times:; u v", "2 <= n <= SIZE/2;1 <= u, v <= n;tree (u, v)"),
    ("graphs", EDGES, "2 <= n <= SIZE/4;1 <= m <= SIZE/2;1 <= u, v <= n;simple graph (u, v);connected graph (u, v)"),
    ("points", PAIRS, "1 <= n <= SIZE/2;-1e9 <= x, y <= 1e9"),
    ("ranges", "n q;q times:; l r", "1 <= n, q <= SIZE/2;1 <= l <= r <= n"),
];

#[rustfmt::skip]
const RULES: [Model; 20] = [
    ("two elements", LIST, "2 <= n <= SIZE;0 <= a <= 1e9;a[1] = 0;a[1] != a[n]"),
    ("neighbours", LIST, "1 <= n <= SIZE;0 <= a <= 1e9;|a[i] - a[i+1]| <= 1"),
    ("a count of values", LIST, "1 <= n <= SIZE;0 <= a <= 1e9;count of 0 in a >= 1"),
    ("a bound by a sum", "n k;a[n]", "1 <= n <= SIZE;1 <= a <= 1e9;1 <= k <= sum of a"),
    ("either", LIST, "1 <= n <= SIZE;a = -1 or 1 <= a <= n"),
    ("primes", LIST, "1 <= n <= SIZE;a <= 1e9;a is prime"),
    ("unequal pairs", PAIRS, "1 <= n <= SIZE/2;-1e9 <= x, y <= 1e9;(x, y) != (0, 0)"),
    ("a count of queries", "q;q times, one of:; 1 x; 2 x", "1 <= q <= SIZE/2;1 <= x <= 1e9;count of query 2 >= 1"),
    ("letters of a grid", GRID, "1 <= h <= SIZE/1000;1 <= w <= 1000;|row| = w;row consists of .#@;count of @ in row = 1;row[h][w] = \".\""),
    ("brackets", "s", "|s| <= SIZE;s is balanced"),
    ("distinct strings", "n;n times:; s", "1 <= n <= SIZE/10;|s| <= 10;s consists of a-z;distinct s"),
    ("acyclic", EDGES, "2 <= n <= SIZE/4;1 <= m <= SIZE/2;1 <= u, v <= n;acyclic graph (u, v)"),
    ("reachable", EDGES, "2 <= n <= SIZE/4;1 <= m <= SIZE/2;1 <= u, v <= n;reachable (u, v) from 1"),
    ("covering", "n m;a[n]", "1 <= m <= n <= SIZE;1 <= a <= m;covering a"),
    ("parents", "n;p[n-1]", "2 <= n <= SIZE;parents p"),
    ("disjoint", "n m;a[n];b[m]", "1 <= n, m <= SIZE/2;1 <= a, b <= 1e9;disjoint a, b"),
    ("an odd sum", PAIRS, "1 <= n <= SIZE/2;-1e9 <= x, y <= 1e9;x + y is odd"),
    ("a bound looked up", "n q;l[n];q times:; s t", "1 <= n, q <= SIZE/3;1 <= l <= 1e9;1 <= s <= n;1 <= t <= l[s]"),
    ("symmetric", "n;a[n][n]", "1 <= n;n*n <= SIZE;0 <= a <= 1e9;a[i][j] = a[j][i]"),
    ("the first letters", "k s", "1 <= k <= 26;|s| <= SIZE;s consists of the first k of a-z"),
];

/// One run may be slow by chance, so this many of the slowest inputs are timed again.
const SUSPECTS: usize = 3;
const ROUNDS: usize = 5;

pub fn families() {
    println!("each family's input, against the template's reading of 10^6 numbers");
    compare("families", &STRUCTURES);
}

pub fn rules() {
    println!("the largest inputs under each rule, against the template's reading of 10^6 numbers");
    compare("largest", &RULES);
}

fn compare(kind: &str, models: &[Model]) {
    let sandbox = &with_timer();
    for &(name, input, rules) in models {
        let timer = Timer { sandbox, kind, input, rules };
        let (mut all, _) = timer.run("10^6", None);
        let middle = median(all.iter().map(|made| made.seconds).collect()) / reading(sandbox);
        all.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
        let suspects = all.iter().take(SUSPECTS).map(|made| (timer.ratio(made), made));
        let (ratio, worst) = suspects.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        let (growth, [small_peak, large_peak]) = timer.growth(worst);
        println!(
            "  {name:18} {:3} inputs: median {middle:4.2}x, worst {ratio:4.2}x; at 10^7 {growth:4.1} times as long, {} to {} MB ({})",
            all.len(),
            small_peak >> 10,
            large_peak >> 10,
            worst.name
        );
    }
}

/// A workspace with the template as `sum`, a file of `numbers` for it, and the program `timer`.
fn with_timer() -> Sandbox {
    let sandbox = workspace();
    sandbox.problem("sum", "", &template());
    let mut rng = fastrand::Rng::with_seed(1);
    let numbers: Vec<_> = (0..1_000_000).map(|_| rng.u32(1..=1_000_000_000).to_string()).collect();
    sandbox.write("numbers", format!("1000000\n{}\n", numbers.join(" ")));
    shell(&sandbox, "just run sum < numbers");
    // As `scripts/run` builds the tool, but with its tests.
    let build = "cargo rustc -q -p judge --bin judge --profile tool -- --test -Copt-level=0";
    shell(&sandbox, &format!("{build}; mv \"$CARGO_TARGET_DIR\"/tool/judge timer"));
    sandbox
}

fn reading(sandbox: &Sandbox) -> f64 {
    median((0..3).map(|_| shell(sandbox, "\"$CARGO_TARGET_DIR\"/debug/sum < numbers")).collect())
}

struct Timer<'a> {
    sandbox: &'a Sandbox,
    kind: &'a str,
    input: &'a str,
    rules: &'a str,
}

struct Made {
    recipe: String,
    seconds: f64,
    name: String,
}

impl Timer<'_> {
    /// Making and reading take turns, since the machine's speed drifts.
    fn ratio(&self, made: &Made) -> f64 {
        let round = |_| self.run("10^6", Some(&made.recipe)).0[0].seconds / reading(self.sandbox);
        median((0..ROUNDS).map(round).collect())
    }

    /// How many times as long it takes at ten times the size, and the peak memory at each in KB.
    fn growth(&self, made: &Made) -> (f64, [usize; 2]) {
        let (mut ratios, mut peaks) = (Vec::new(), [0; 2]);
        for _ in 0..3 {
            let [small, large] = ["10^6", "10^7"].map(|size| self.run(size, Some(&made.recipe)));
            ratios.push(large.0[0].seconds / small.0[0].seconds);
            peaks = [small.1, large.1];
        }
        (median(ratios), peaks)
    }

    /// Makes one input, or else all. With the peak memory in KB.
    fn run(&self, size: &str, recipe: Option<&str>) -> (Vec<Made>, usize) {
        let mut command = self.sandbox.command(self.sandbox.root.join("timer"));
        command.args(["time_each_input", "--ignored", "--nocapture"]).stdout(Stdio::piped());
        command.env("KIND", self.kind).envs(recipe.map(|number| ("RECIPE", number)));
        command.env("INPUT", self.input).env("CONSTRAINTS", self.rules.replace("SIZE", size));
        let mut timer = command.spawn().unwrap();
        let (peak, mut printed) = (peak_memory(&mut timer), String::new());
        timer.stdout.take().unwrap().read_to_string(&mut printed).unwrap();
        assert!(timer.wait().unwrap().success(), "{printed}");
        let row = |line: &str| {
            let [_, recipe, seconds, name] = line.split('\t').collect::<Vec<_>>()[..] else {
                return None;
            };
            Some(Made { recipe: recipe.into(), seconds: seconds.parse().ok()?, name: name.into() })
        };
        (printed.lines().filter_map(row).collect(), peak)
    }
}
