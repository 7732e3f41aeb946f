//! Writes the Rust that reads an input: `input!`, the loop over cases, the `match` over queries.

use super::names::{Lines, Names, literal};
use super::read_types::read_types;
use crate::input::model::{
    BlockId, Expr, FieldId, Formula, Item, Kind, Model, Op, ROOT, Repeat, Shape, Var,
};

/// What stands where the solving goes. Either uses every value, so that nothing warns.
#[derive(Clone, Copy, PartialEq)]
pub enum Stub {
    /// Runs, and prints nothing.
    Quiet,
    /// Panics, so that an unwritten reference is not taken for one.
    Todo,
}

/// A whole program: its `use` lines and `main`.
pub fn reading_code(model: &Model, stub: Stub) -> String {
    let (shape, types) = (&model.shape, read_types(model));
    let names = Names::new(shape, &["main"]);
    let mut writer =
        Writer { shape, stub, types, names, lines: Lines::default(), positions: Vec::new() };
    writer.lines.add("fn main() {");
    writer.items(&shape[ROOT].items, Vec::new());
    writer.lines.add("}");
    let is_used = |marker: &&str| writer.lines.text.contains(marker);
    let imports = match ["Bytes", "Chars", "Isize1", "Usize1"]
        .into_iter()
        .filter(is_used)
        .collect::<Vec<_>>()[..]
    {
        [] => "input".into(),
        [one] => format!("{{input, marker::{one}}}"),
        ref several => format!("{{input, marker::{{{}}}}}", several.join(", ")),
    };
    format!("use proconio::{imports};\n\n{}", writer.lines.text)
}

struct Writer<'a> {
    shape: &'a Shape,
    stub: Stub,
    types: Vec<String>,
    names: Names,
    lines: Lines,
    /// The variables of the loops whose turn some length speaks of.
    positions: Vec<(BlockId, String)>,
}

impl Writer<'_> {
    /// `unused` holds the variables so far that nothing has mentioned.
    fn items(&mut self, items: &[Item], mut unused: Vec<String>) {
        let (mut entries, mut ends_in_loop) = (Vec::new(), false);
        for item in items.iter().filter(|&item| *item != Item::LineEnd) {
            let entry = self.entry(item);
            ends_in_loop = entry.is_none();
            if let Some((name, kind)) = entry {
                let is_count = matches!(item, Item::Field(field) if self.shape.counts(*field));
                unused.extend(Some(name.clone()).filter(|name| !is_count && name != "_"));
                entries.push(format!("{name}: {kind}"));
                continue;
            }
            self.input(std::mem::take(&mut entries));
            self.mention(std::mem::take(&mut unused), Stub::Quiet);
            match item {
                Item::Block(block) => self.repeat(*block),
                Item::OneOf(arms) => self.queries(arms),
                _ => {}
            }
        }
        self.input(entries);
        if !ends_in_loop {
            self.mention(unused, self.stub);
        }
    }

    fn input(&mut self, entries: Vec<String>) {
        match &entries[..] {
            [] => {}
            [one] => self.lines.add(format!("input! {{ {one} }}")),
            several => {
                self.lines.add("input! {");
                several.iter().for_each(|entry| self.lines.add(format!("{entry},")));
                self.lines.add("}");
            }
        }
    }

    fn mention(&mut self, variables: Vec<String>, stub: Stub) {
        match (stub, &variables[..]) {
            (Stub::Quiet, []) => {}
            (Stub::Quiet, [one]) => self.lines.add(format!("let _ = &{one};")),
            (Stub::Quiet, _) => self.lines.add(format!("let _ = (&{});", variables.join(", &"))),
            (Stub::Todo, _) => {
                let shown: String = variables.iter().map(|name| format!(" {{{name}:?}}")).collect();
                self.lines.add(format!("todo!(\"solve{shown} in the plainest way\");"));
            }
        }
    }

    /// The name and type of what one entry of `input!` can read.
    fn entry(&mut self, item: &Item) -> Option<(String, String)> {
        match *item {
            Item::Literal(_) => Some(("_".into(), "String".into())),
            Item::Field(field) => Some((self.names.of(field).into(), self.types[field.0].clone())),
            Item::Block(block) if self.shape.data_sets() != Some(block) => {
                let (fields, kind) = self.array(block, block)?;
                let names: Vec<_> = fields.iter().map(|&field| self.names.of(field)).collect();
                let joint = if names.iter().all(|name| name.len() == 1) { "" } else { "_" };
                let name = match (&fields[..], self.shape[fields[0]].name.split_once('.')) {
                    ([_], _) => names[0].into(),
                    (_, Some((tuple, _))) => self.names.fresh(tuple),
                    _ => self.names.fresh(&names.join(joint)),
                };
                Some((name, kind))
            }
            _ => None,
        }
    }

    /// The fields and type of a list, none of whose lengths depends on what `outermost` holds.
    fn array(&self, block: BlockId, outermost: BlockId) -> Option<(Vec<FieldId>, String)> {
        let count = self.shape.count(block)?;
        let is_outside = |var: &&Var| {
            let own = match **var {
                Var::Field(field) => self.shape[field].block,
                Var::Position(own) => own,
                Var::Room(_) => ROOT,
            };
            !self.shape.holds(outermost, own)
        };
        let (fields, item) =
            self.tuple(block, outermost).filter(|_| count.vars().iter().all(is_outside))?;
        Some((fields, format!("[{item}; {}]", self.length(count))))
    }

    fn tuple(&self, block: BlockId, outermost: BlockId) -> Option<(Vec<FieldId>, String)> {
        let items: Vec<_> =
            self.shape[block].items.iter().filter(|&item| *item != Item::LineEnd).collect();
        let (mut fields, mut kinds, mut rest) = (Vec::new(), Vec::new(), &items[..]);
        while !rest.is_empty() {
            let (own, kind, taken) = match *rest {
                // proconio reads `k a[k]` as a slice with no length.
                [&Item::Field(count), &Item::Block(list), ..]
                    if self.shape.count(list) == Some(&count.into()) =>
                {
                    let (own, item) = self.tuple(list, outermost)?;
                    (own, format!("[{item}]"), 2)
                }
                [&Item::Field(field), ..] => (vec![field], self.types[field.0].clone(), 1),
                [&Item::Block(list), ..] => {
                    self.array(list, outermost).map(|(own, kind)| (own, kind, 1))?
                }
                _ => return None,
            };
            fields.extend(own);
            kinds.push(kind);
            rest = &rest[taken..];
        }
        match &kinds[..] {
            [] => None,
            [one] => Some((fields, one.clone())),
            // Rust prints no longer tuple.
            several => (several.len() <= 12).then(|| (fields, format!("({})", several.join(", ")))),
        }
    }

    fn repeat(&mut self, block: BlockId) {
        let shape = self.shape;
        let items = &shape[block].items;
        match &shape[block].repeat {
            Repeat::Times(count) => {
                let mut counts = shape.block_ids().filter_map(|own| shape.count(own));
                if counts.any(|count| count.mentions(&Var::Position(block))) {
                    let position = self.names.fresh("i");
                    self.lines.add(format!("for {position} in 1..={} {{", self.length(count)));
                    self.positions.push((block, position));
                } else {
                    self.lines.add(format!("for _ in 0..{} {{", self.length(count)));
                }
                self.items(items, Vec::new());
            }
            Repeat::Until(words) => {
                self.lines.add("while !proconio::is_stdin_empty() {");
                let (taken, unused) = self.terminator(items, words);
                self.items(&items[taken..], unused);
            }
            _ => self.items(items, Vec::new()),
        }
        self.lines.add("}");
    }

    /// Reads the values that the terminator stands in for. Gives their number and variables.
    fn terminator(&mut self, items: &[Item], words: &[String]) -> (usize, Vec<String>) {
        let field = |item: &Item| if let Item::Field(field) = item { Some(*field) } else { None };
        let fields: Vec<_> = items.iter().map_while(field).take(words.len()).collect();
        let (mut entries, mut tests, mut parses) = (Vec::new(), Vec::new(), Vec::new());
        for (&field, word) in fields.iter().zip(words) {
            let (name, kind) = (self.names.of(field), &self.types[field.0]);
            if self.shape[field].kind == Kind::Integer && word.parse::<i64>().is_ok() {
                entries.push(format!("{name}: {kind}"));
                tests.push(format!("{name} == {word}"));
                continue;
            }
            entries.push(format!("{name}: String"));
            tests.push(format!("{name} == {word:?}"));
            if !self.shape[field].kind.has_text() {
                parses.push(format!("let {name}: {kind} = {name}.parse().unwrap();"));
            }
        }
        if !fields.is_empty() {
            self.input(entries);
            for line in [format!("if {} {{", tests.join(" && ")), "break;".into(), "}".into()]
                .into_iter()
                .chain(parses)
            {
                self.lines.add(line);
            }
        }
        (fields.len(), fields.iter().map(|&field| self.names.of(field).into()).collect())
    }

    fn queries(&mut self, arms: &[BlockId]) {
        let shape = self.shape;
        let is_number = |&arm: &BlockId| {
            let word = shape.leading_word(arm);
            word.parse::<u32>().is_ok_and(|number| number.to_string() == word)
        };
        let (are_numbers, kind) = (arms.iter().all(is_number), self.names.fresh("kind"));
        self.input(vec![format!("{kind}: {}", if are_numbers { "u32" } else { "String" })]);
        self.lines.add(format!("match {kind}{} {{", if are_numbers { "" } else { ".as_str()" }));
        for &arm in arms {
            let word = shape.leading_word(arm);
            self.lines.add(if are_numbers {
                format!("{word} => {{")
            } else {
                format!("{word:?} => {{")
            });
            self.items(&shape[arm].items, Vec::new());
            self.lines.add("}");
        }
        // Among data sets that end in a terminator, that is the only other word.
        let is_last = shape[arms[0]]
            .parent
            .is_some_and(|list| matches!(shape[list].repeat, Repeat::Until(_)));
        self.lines.add(if is_last { "_ => break," } else { "_ => unreachable!()," });
        self.lines.add("}");
    }

    /// As a `usize`.
    fn length(&self, count: &Formula) -> String {
        let (op, left, right) = match count {
            Expr::Number(number) => return literal(number.floor().max(0)),
            Expr::Var(Var::Field(field)) => {
                let name = self.names.of(*field);
                return match &*self.types[field.0] {
                    "usize" => name.into(),
                    "Usize1" => format!("({name} + 1)"),
                    "String" | "Chars" | "Bytes" => format!("{name}.len()"),
                    _ => format!("usize::try_from({name}).unwrap()"),
                };
            }
            Expr::Var(var) => {
                let position = self.positions.iter().find(|own| Var::Position(own.0) == *var);
                return position.map_or("1".into(), |own| own.1.clone());
            }
            Expr::Op(op, left, right) => (op, left, right),
        };
        let side = |side: &Formula, least: u8| match side.tightness() < least {
            true => format!("({})", self.length(side)),
            false => self.length(side),
        };
        let sign = match op {
            Op::Min => return format!("usize::min({}, {})", side(left, 0), side(right, 0)),
            Op::Max => return format!("usize::max({}, {})", side(left, 0), side(right, 0)),
            Op::Pow if right.vars().is_empty() => {
                return format!("usize::pow({}, {})", side(left, 0), side(right, 0));
            }
            Op::Pow => return format!("usize::pow({}, {} as u32)", side(left, 0), side(right, 3)),
            Op::Add => "+",
            Op::Sub => "-",
            Op::Mul => "*",
            Op::Div | Op::Quotient => "/",
        };
        format!("{} {sign} {}", side(left, count.tightness()), side(right, count.tightness() + 1))
    }
}
