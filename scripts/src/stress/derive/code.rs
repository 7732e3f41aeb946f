//! Writes a generator's source for an input format, with small ranges that are easy to edit.

use super::format::{INTEGERS, Kind, Length, Step};
use std::collections::HashSet;

/// The usual names for the length of a string.
const WIDTHS: [&str; 8] = ["n", "m", "w", "c", "l", "len", "width", "cols"];

const OWN_NAMES: [&str; 7] = ["g", "len", "lines", "spaced", "from", "to", "child"];

pub fn generator(steps: &[Step], alphabet: String) -> String {
    let mut writer =
        Writer { alphabet, lengths: HashSet::new(), sizes: Vec::new(), claimed: HashSet::new() };
    writer.note_lengths(steps);
    let body = writer.steps(steps, 2);
    let imports = match [" lines(", " spaced("].map(|helper| body.contains(helper)) {
        [true, true] => "use generator::{lines, spaced};\n\n",
        [true, false] => "use generator::lines;\n\n",
        [false, true] => "use generator::spaced;\n\n",
        [false, false] => "",
    };

    format!("{imports}fn main() {{\n    generator::run(|g| {{\n{body}    }});\n}}\n")
}

struct Writer {
    alphabet: String,
    /// The variables that some length names.
    lengths: HashSet<String>,
    /// The counts in scope, oldest first.
    sizes: Vec<String>,
    /// The counts already taken for a string's length.
    claimed: HashSet<String>,
}

impl Writer {
    fn note_lengths(&mut self, steps: &[Step]) {
        fn in_kind(kind: &Kind) -> Vec<String> {
            match kind {
                Kind::Token(_) => Vec::new(),
                Kind::Tuple(kinds) => kinds.iter().flat_map(in_kind).collect(),
                Kind::Array(item, length) => {
                    length.iter().flat_map(|length| length.0.clone()).chain(in_kind(item)).collect()
                }
            }
        }
        for step in steps {
            match step {
                Step::Read { kind, .. } => self.lengths.extend(in_kind(kind)),
                Step::Repeat { times, steps } => {
                    self.lengths.extend(times.0.clone());
                    self.note_lengths(steps);
                }
            }
        }
    }

    fn steps(&mut self, steps: &[Step], depth: usize) -> String {
        let (indent, in_scope, mut code) = ("    ".repeat(depth), self.sizes.len(), String::new());
        for (at, step) in steps.iter().enumerate() {
            match step {
                Step::Read { name, kind: Kind::Token(token) } if self.is_size(name, token) => {
                    let (variable, draw) = (variable(name), self.count(name, depth > 2));
                    // Counts share a line, as they do in statements.
                    let print = match steps.get(at + 1) {
                        Some(Step::Read { name, kind: Kind::Token(token) })
                            if self.is_size(name, token) =>
                        {
                            format!("print!(\"{{{variable}}} \")")
                        }
                        _ => format!("println!(\"{{{variable}}}\")"),
                    };
                    code += &format!("{indent}let {variable} = {draw};\n{indent}{print};\n");
                    self.sizes.push(name.clone());
                }
                Step::Read { name, kind } => {
                    code += &format!(
                        "{indent}println!(\"{{}}\", {}); // {name}\n",
                        self.value(kind, None)
                    );
                }
                Step::Repeat { times, steps } if self.is_edge(times, steps) => {
                    let (n, rest) = (variable(&times.0[0]), self.steps(&steps[2..], depth + 1));
                    let print = if rest.is_empty() {
                        "println!(\"{from} {to}\")"
                    } else {
                        "print!(\"{from} {to} \")"
                    };
                    code += &format!("{indent}for (from, to) in g.tree({n}) {{\n");
                    code += &format!("{indent}    {print};\n{rest}{indent}}}\n");
                }
                Step::Repeat { times, steps } => {
                    code += &format!(
                        "{indent}g.list({}, |g| {{\n{}{indent}}});\n",
                        spell(times),
                        self.steps(steps, depth + 1)
                    );
                }
            }
        }
        self.sizes.truncate(in_scope);
        self.claimed.retain(|name| self.sizes.contains(name));
        code
    }

    /// Whether `steps` start with the two ends of one of a tree's edges.
    fn is_edge(&self, times: &Length, steps: &[Step]) -> bool {
        let is_end = |step: &Step| match step {
            Step::Read { name, kind } => is_vertex(kind) && !self.lengths.contains(name),
            Step::Repeat { .. } => false,
        };
        self.vertices(times).is_some() && steps.get(..2).is_some_and(|ends| ends.iter().all(is_end))
    }

    /// The `n` of `n - 1`, which is how many edges a tree has.
    fn vertices(&self, edges: &Length) -> Option<String> {
        let [n, less_one @ ..] = &edges.0[..] else { return None };
        (less_one == ["-", "1"] && self.sizes.contains(n)).then(|| variable(n))
    }

    /// `n - 1` pairs of vertices are a tree's edges, and `n - 1` indices are its parents.
    fn tree(&mut self, item: &Kind, length: &Length) -> Option<String> {
        let n = self.vertices(length)?;
        match item {
            _ if is_index(item) => Some(format!("spaced((1..{n}).map(|child| g.int(1..=child)))")),
            Kind::Tuple(kinds) if kinds.get(..2)?.iter().all(is_vertex) => {
                let rest: String =
                    kinds[2..].iter().map(|kind| format!(", {}", self.value(kind, None))).collect();
                let edge =
                    format!("format!(\"{{from}} {{to}}{}\"{rest})", " {}".repeat(kinds.len() - 2));
                Some(format!("lines(g.tree({n}).into_iter().map(|(from, to)| {edge}))"))
            }
            _ => None,
        }
    }

    /// The variable of a count in scope, by its name in either case.
    fn size(&self, name: &str) -> Option<String> {
        self.sizes.iter().rfind(|own| own.eq_ignore_ascii_case(name)).map(|own| variable(own))
    }

    /// Among `n` things, a `k` or a number in a query is likely one of them.
    fn count(&self, name: &str, in_loop: bool) -> String {
        let lower = name.to_lowercase();
        let is_position =
            lower == "k" || in_loop && !WIDTHS.contains(&lower.as_str()) || lower == "l";
        match self.size("n").filter(|_| is_position && !self.lengths.contains(name)) {
            Some(n) => format!(
                "g.int({}..={n})",
                self.size("l").filter(|_| lower == "r").unwrap_or("1".into())
            ),
            None => "g.len(1..=8)".into(),
        }
    }

    fn is_size(&self, name: &str, token: &str) -> bool {
        let plain = name.chars().all(|c| c.is_alphanumeric() || c == '_') && name != "_";
        INTEGERS.contains(&token) && (self.lengths.contains(name) || (token == "usize" && plain))
    }

    /// An expression whose value prints as `kind`. `rows` is the length of the enclosing array.
    fn value(&mut self, kind: &Kind, rows: Option<&Length>) -> String {
        match kind {
            Kind::Token(token) => self.token(token, rows),
            Kind::Tuple(kinds) => {
                let mut values: Vec<_> = kinds.iter().map(|kind| self.value(kind, None)).collect();
                // Two indices after `h` and `w` are a cell.
                if let (Some(w), [row, column, ..]) =
                    (self.size("h").and(self.size("w")), &kinds[..])
                    && is_index(row)
                    && is_index(column)
                {
                    values[1] = format!("g.int(1..={w})");
                }
                format!("format!(\"{}\", {})", vec!["{}"; kinds.len()].join(" "), values.join(", "))
            }
            Kind::Array(item, length) => {
                if let Some(tree) = length.as_ref().and_then(|length| self.tree(item, length)) {
                    return tree;
                }
                let is_text = |token: &str| ["String", "Chars", "Bytes"].contains(&token);
                let join = match &**item {
                    Kind::Token(token) if !is_text(token) => "spaced",
                    _ => "lines",
                };
                let item = self.value(item, length.as_ref());
                match length {
                    Some(length) => format!("{join}(g.list({}, |g| {item}))", spell(length)),
                    None => {
                        let items = format!("{join}(g.list(len, |g| {item}))");
                        format!("{{ let len = g.len(1..=5); format!(\"{{len}} {{}}\", {items}) }}")
                    }
                }
            }
        }
    }

    fn token(&mut self, token: &str, rows: Option<&Length>) -> String {
        let alphabet = self.alphabet.clone();
        match token {
            "Usize1" | "Isize1" => {
                let n =
                    self.size("h").or(self.size("n")).or(self.sizes.first().map(|n| variable(n)));
                format!("g.int(1..={})", n.unwrap_or("8".into()))
            }
            "f32" | "f64" => "f64::from(g.int(-100..=100)) / 10.0".into(),
            "bool" => "g.bool()".into(),
            "char" => format!("g.string(1, {alphabet:?})"),
            "String" | "Chars" | "Bytes" => match self.string_length(rows, token == "String") {
                Some(length) => format!("g.string({length}, {alphabet:?})"),
                None => format!("{{ let len = g.len(1..=8); g.string(len, {alphabet:?}) }}"),
            },
            "usize" => "g.int(1..=10_usize)".into(),
            unsigned if unsigned.starts_with('u') => {
                format!("g.int(0..=10_{})", unsigned.replace("128", "64"))
            }
            signed => format!("g.int(-10..=10_{})", signed.replace("128", "64")),
        }
    }

    /// A count with a usual name that no array uses must be a string's: `n, s` or `h, w, rows`.
    fn string_length(&mut self, rows: Option<&Length>, is_word: bool) -> Option<String> {
        let usual =
            |name: &&String| WIDTHS.contains(&name.trim_start_matches('_').to_lowercase().as_str());
        let spare: Vec<_> =
            self.sizes.iter().filter(usual).filter(|name| !self.lengths.contains(*name)).collect();
        let name = spare.iter().find(|name| !self.claimed.contains(**name)).or(spare.last());
        self.claimed.extend(name.map(|&name| name.clone()));
        // Rows of cells with no width given make a square.
        name.map(|name| variable(name)).or(rows.filter(|_| !is_word).map(spell))
    }
}

fn is_index(kind: &Kind) -> bool {
    kind.is_one_of(&["Usize1"])
}

fn is_vertex(kind: &Kind) -> bool {
    kind.is_one_of(&["Usize1", "usize"])
}

/// The solution's name for a count, unless the generator needs that name itself.
fn variable(name: &str) -> String {
    match name.trim_start_matches("r#") {
        bare if bare != name || OWN_NAMES.contains(&bare) => {
            format!("{bare}_")
        }
        _ => name.into(),
    }
}

fn spell(length: &Length) -> String {
    let words: Vec<_> = length.0.iter().map(|word| variable(word)).collect();
    words.join(" ").replace("( ", "(").replace(" )", ")").replace("< <", "<<")
}
