//! Random models: whatever is drawn from one, afresh or from a damaged record, keeps its rules.

use super::common::Problem;
use fastrand::Rng;

#[derive(Default)]
struct RandomHeader {
    input: String,
    rules: String,
    names: usize,
}

impl RandomHeader {
    fn name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    fn rule(&mut self, rule: String) {
        self.rules += &(rule + ";");
    }

    /// An integer whose ends may be earlier ones.
    fn value(&mut self, rng: &mut Rng, earlier: &[String], is_size: bool) -> String {
        let name = self.name();
        let (low, high) = if is_size {
            (rng.i64(0..3), rng.i64(3..9))
        } else {
            (rng.choice([-1_000_000_000, -3, 0, 1]).unwrap(), rng.choice([4, 9, 1 << 60]).unwrap())
        };
        self.rule(format!("{low} <= {name} <= {high}"));
        if let (Some(a), Some(b)) = (rng.choice(earlier), rng.choice(earlier)) {
            match rng.u8(..18) {
                0 | 1 => self.rule(format!("{name} <= {a}")),
                2 => self.rule(format!("{a} < {name}")),
                3 => self.rule(format!("{name} != {a}")),
                4 => self.rule(format!("{name} * {a} <= 12")),
                5 => self.rule(format!("{name} <= max({a}*({a}-1)/2, {b})")),
                6 => self.rule(format!("{name} + {a} >= {b}/2")),
                7 => self.rule(format!("{name} is {}", rng.choice(["even", "odd"]).unwrap())),
                8 => self.rule(format!("{name} in {{1, 2, 4}}")),
                9 => self.rule(format!("{name} = 1 or {a} < {name}")),
                10 => self.rule(format!("({name}, {a}) != (1, {b})")),
                11 if high < 10 => self.rule(format!("{name} is prime")),
                12 if is_size => self.rule(format!("{name} + {a} is odd")),
                13 => self.rule(format!("{name} is a power of 2")),
                _ => {}
            }
        }
        name
    }

    fn block(&mut self, rng: &mut Rng, depth: usize, sizes: &[String], earlier: &[String]) {
        let (mut sizes, mut earlier) = (sizes.to_vec(), earlier.to_vec());
        let indent = " ".repeat(depth);
        for _ in 0..rng.usize(1..4) {
            let size = rng.choice(&sizes);
            let count = size.map(|n| format!("{n}{}", rng.choice(["", "", "-1"]).unwrap()));
            match (rng.u8(..10), count) {
                (0 | 1, Some(count)) => {
                    let a = self.value(rng, &earlier, false);
                    self.input += &format!("{indent}{a}[{count}];");
                    let forms = [
                        "distinct A",
                        "sorted A",
                        "increasing A",
                        "permutation A",
                        "sum of A <= 20",
                        "A <= i",
                        "sum of A >= 3 per data set",
                        "R[1] = 2",
                        "R[1] != R[N]",
                        "sorted A;R[N] = 3",
                        "A[i] != A[i+1]",
                        "A[i] > A[i+1]",
                        "|A[i] - A[i+1]| <= 1",
                        "count of 1 in A >= 1",
                        "count of 1 in A <= 1",
                        "0 <= A <= 2;covering A",
                        "parents A",
                        "A + i is even",
                        "disjoint A, v1",
                    ];
                    let row = format!("A{}", ["", "[i]", "[i][j]"][depth]);
                    let form = rng.choice(forms).unwrap();
                    self.rule(form.replace('R', &row).replace('A', &a).replace('N', &count));
                }
                (2, Some(count)) if depth < 2 => {
                    self.input += &format!("{indent}{count} times:;");
                    self.block(rng, depth + 1, &sizes, &earlier);
                }
                (3, Some(count)) => {
                    let (u, v, n) = (self.name(), self.name(), rng.choice(&sizes).unwrap());
                    self.input += &format!("{indent}{count} times:;{indent} {u} {v};");
                    let joint = rng.choice([",", " <", " <="]).unwrap();
                    self.rule(format!("1 <= {u}{joint} {v} <= {n}"));
                    let forms = [
                        "tree E",
                        "simple graph E",
                        "connected graph E",
                        "distinct E",
                        "acyclic graph E",
                        "reachable E from 1",
                        "reachable E from 1 to N",
                    ];
                    let form = rng.choice(forms).unwrap();
                    self.rule(form.replace('E', &format!("({u}, {v})")).replace('N', n));
                }
                (4, Some(count)) => {
                    let x = self.value(rng, &earlier, false);
                    let y =
                        self.value(rng, &[&earlier[..], std::slice::from_ref(&x)].concat(), false);
                    self.input += &format!("{indent}{count} times, one of:;");
                    self.input += &format!("{indent} 1 {x} {y};{indent} 2 {x};");
                    if rng.u8(..3) == 0 {
                        self.rule("count of query 2 >= 1".into());
                    }
                }
                (5, count) => {
                    let s = self.name();
                    self.input += &format!("{indent}{s};");
                    self.rule(format!("|{s}| <= {}", count.unwrap_or("5".into())));
                    self.rule(match rng.u8(..6) {
                        0 => format!("{s} is balanced"),
                        1 => format!("{s} consists of a-c;count of a in {s} >= 1"),
                        2 => format!("{s} consists of a-c;distinct {s}"),
                        3 if depth == 0 => format!("{s} consists of a-c;{s}[1] != \"a\""),
                        4 => format!("{s} consists of the first v1 of a-z"),
                        _ => format!("{s} consists of a-c"),
                    });
                }
                (6, _) => {
                    let x = self.name();
                    self.input += &format!("{indent}{x};");
                    let high = rng.choice(&sizes).map_or("2", |n| n);
                    self.rule(format!("{x} is real;0.5 < {x} <= {high}"));
                }
                (7, Some(count)) if depth == 0 => {
                    let [list, at, bounded, table] = [(); 4].map(|()| self.name());
                    self.input += &format!("{list}[{count}];{table}[{count}][{count}];");
                    self.input += &format!("2 times:; {at} {bounded};");
                    self.rule(format!("0 <= {list}, {table} <= 9;1 <= {at} <= {count}"));
                    self.rule(format!("0 <= {bounded} <= {list}[{at}]"));
                    self.rule(format!("{table}[i][j] = {table}[j][i]"));
                }
                _ => {
                    let n = self.value(rng, &earlier, true);
                    self.input += &format!("{indent}{n};");
                    if depth > 0 && rng.bool() {
                        self.rule(format!("sum of {n} <= 15"));
                    }
                    sizes.push(n.clone());
                    earlier.push(n);
                }
            }
        }
    }
}

pub fn random_settings(rng: &mut Rng) -> (String, String) {
    let mut header = RandomHeader::default();
    let n = header.value(rng, &[], true);
    header.input = format!("{n};");
    let sizes = [n];
    header.block(rng, 0, &sizes, &sizes);
    (header.input, header.rules)
}

#[test]
fn every_input_of_a_random_model_passes_the_checker_of_stored_cases() {
    let (mut rng, mut models, mut drawn, mut asked) = (Rng::with_seed(1), 0, 0, 0);
    let mut stuck = Vec::new();
    for _ in 0..400 {
        let (input, rules) = random_settings(&mut rng);
        let Ok(problem) = Problem::planned(&input, &rules) else { continue };
        let small: Vec<_> = (0..12).map(|step| problem.small(step * 9)).collect();
        for (_, record) in small.iter().flatten() {
            let _ = problem.damaged(record, &mut rng);
        }
        (models, drawn, asked) = (models + 1, drawn + small.iter().flatten().count(), asked + 12);
        // Some random rules leave dead ends that no plan can see, and then small inputs meet them too.
        let largest: Vec<_> =
            problem.catalogue().largest.iter().map(|recipe| problem.large(recipe)).collect();
        if small.iter().all(Result::is_ok) && !largest.iter().all(Result::is_ok) {
            stuck.push(format!("{input} | {rules}"));
        }
    }
    assert!(stuck.is_empty(), "a largest input gets stuck:\n{}", stuck.join("\n"));
    assert!(models > 300 && drawn * 100 > asked * 93, "{models} models, {drawn} of {asked} inputs");
}
