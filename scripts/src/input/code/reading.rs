//! Writes the Rust that reads an input: `input!`, the loop over cases, the `match` over queries.

use super::names::{Identifiers, Lines, literal};
use super::read_types::read_types;
use crate::input::model::{
    BlockId, Expr, FieldId, Formula, Item, Kind, Model, Op, Repeat, Shape, Tightness, Var,
};

/// proconio's types that a solution may have read a field as.
const MARKERS: [&str; 4] = ["marker::Bytes", "marker::Chars", "marker::Isize1", "marker::Usize1"];

pub struct ReadingCode {
    pub text: String,
    /// The paths in proconio that it needs.
    pub imports: Vec<&'static str>,
    /// Those that are still in scope after it.
    pub variables: Vec<String>,
}

/// The statements that read one turn of `block`: from stdin, or else from the expression `source`.
/// No variable gets one of the `taken` names.
pub fn reading_code(
    model: &Model,
    block: BlockId,
    source: Option<&str>,
    taken: &[String],
) -> ReadingCode {
    let (shape, types) = (&model.shape, read_types(model));
    let mut names = Identifiers::new(shape, taken.to_vec());
    let mut lines = Lines::default();
    let source = source.map(|expression| match expression.strip_prefix("&mut ") {
        Some(variable) => variable.to_owned(),
        // The first `input!` would use it up.
        None => {
            let variable = names.fresh("source");
            lines.add(format!("let mut {variable} = {expression};"));
            variable
        }
    });
    let (positions, imports) = (Vec::new(), vec!["input"]);
    let mut writer = ReadingWriter { shape, source, types, names, lines, positions, imports };
    let variables = writer.items(&shape[block].items);
    let ReadingWriter { lines: Lines { text, .. }, mut imports, .. } = writer;
    imports.dedup();
    imports.extend(MARKERS.into_iter().filter(|path| text.contains(&path["marker::".len()..])));
    ReadingCode { text, imports, variables }
}

struct ReadingWriter<'a> {
    shape: &'a Shape,
    /// The variable to read from, if not stdin.
    source: Option<String>,
    /// By field.
    types: Vec<String>,
    names: Identifiers,
    lines: Lines,
    /// The variables of the loops whose turn some length speaks of.
    positions: Vec<(BlockId, String)>,
    imports: Vec<&'static str>,
}

impl ReadingWriter<'_> {
    /// Gives the variables that it declares outside any loop.
    fn items(&mut self, items: &[Item]) -> Vec<String> {
        let (mut entries, mut variables) = (Vec::new(), Vec::new());
        for item in items.iter().filter(|&item| *item != Item::LineEnd) {
            if let Some((name, kind)) = self.entry(item) {
                entries.push(format!("{name}: {kind}"));
                variables.push(name);
                continue;
            }
            self.input(std::mem::take(&mut entries));
            match item {
                Item::Block(block) => self.repeat(*block),
                Item::OneOf(arms) => self.queries(arms),
                _ => {}
            }
        }
        self.input(entries);
        variables
    }

    fn input(&mut self, entries: Vec<String>) {
        let from = self.source.as_ref().map(|source| format!("from &mut {source},"));
        match (&entries[..], from) {
            ([], _) => {}
            ([one], None) => self.lines.add(format!("input! {{ {one} }}")),
            ([one], Some(from)) => self.lines.add(format!("input! {{ {from} {one} }}")),
            (several, from) => {
                self.lines.add("input! {");
                from.inspect(|from| self.lines.add(from));
                several.iter().for_each(|entry| self.lines.add(format!("{entry},")));
                self.lines.add("}");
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
        let is_outside = |var: &&Var| match **var {
            Var::Field(field) | Var::Element(field, _) => {
                !self.shape.holds(outermost, self.shape[field].block)
            }
            Var::Position(list) => !self.shape.holds(outermost, list),
            Var::Room(_) => true,
        };
        if !count.vars().iter().all(is_outside) {
            return None;
        }
        let (fields, item) = self.tuple(block, outermost)?;
        Some((fields, format!("[{item}; {}]", self.length(count))))
    }

    fn tuple(&self, block: BlockId, outermost: BlockId) -> Option<(Vec<FieldId>, String)> {
        let items: Vec<_> =
            self.shape[block].items.iter().filter(|&item| *item != Item::LineEnd).collect();
        let (mut fields, mut kinds, mut rest) = (Vec::new(), Vec::new(), &items[..]);
        while !rest.is_empty() {
            let (inside, kind, taken) = match *rest {
                // proconio reads `k a[k]` as a slice with no length.
                [&Item::Field(count), &Item::Block(list), ..]
                    if self.shape.count(list) == Some(&count.into()) =>
                {
                    let (inside, item) = self.tuple(list, outermost)?;
                    (inside, format!("[{item}]"), 2)
                }
                [&Item::Field(field), ..] => (vec![field], self.types[field.0].clone(), 1),
                [&Item::Block(list), ..] => {
                    self.array(list, outermost).map(|(inside, kind)| (inside, kind, 1))?
                }
                _ => return None,
            };
            fields.extend(inside);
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
                let mut counts = shape.block_ids().filter_map(|list| shape.count(list));
                if counts.any(|count| count.mentions(&Var::Position(block))) {
                    let position = self.names.fresh("i");
                    self.lines.add(format!("for {position} in 1..={} {{", self.length(count)));
                    self.positions.push((block, position));
                } else {
                    self.lines.add(format!("for _ in 0..{} {{", self.length(count)));
                }
                self.items(items);
            }
            Repeat::Until(words) => {
                if let Some(source) = &self.source {
                    self.lines.add(format!("while !{source}.is_empty() {{"));
                    self.imports.push("source::Source");
                } else {
                    self.lines.add("while !proconio::is_stdin_empty() {");
                }
                let taken = self.terminator(items, words);
                self.items(&items[taken..]);
            }
            Repeat::Once | Repeat::When(_) => unreachable!("a block among items is a list"),
        }
        self.lines.add("}");
    }

    /// Reads the values that the terminator stands in for. Gives their number.
    fn terminator(&mut self, items: &[Item], words: &[String]) -> usize {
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
            self.lines.add(format!("if {} {{\nbreak;\n}}", tests.join(" && ")));
            parses.iter().for_each(|line| self.lines.add(line));
        }
        fields.len()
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
            let pattern = if are_numbers { word.into() } else { format!("{word:?}") };
            self.lines.add(format!("{pattern} => {{"));
            self.items(&shape[arm].items);
            self.lines.add("}");
        }
        // Among data sets that end in a terminator, that is the only other word.
        let is_until = |list: BlockId| matches!(shape[list].repeat, Repeat::Until(_));
        let is_last = shape[arms[0]].parent.is_some_and(is_until);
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
                let position = self.positions.iter().find(|(list, _)| Var::Position(*list) == *var);
                return position.map_or("1".into(), |(_, name)| name.clone());
            }
            Expr::Op(op, left, right) => (op, left, right),
        };
        let side = |side: &Formula, least: Tightness| {
            let text = self.length(side);
            if side.tightness() < least { format!("({text})") } else { text }
        };
        let sign = match op {
            Op::Min => return format!("usize::min({}, {})", self.length(left), self.length(right)),
            Op::Max => return format!("usize::max({}, {})", self.length(left), self.length(right)),
            Op::Pow if right.vars().is_empty() => {
                return format!("usize::pow({}, {})", self.length(left), self.length(right));
            }
            Op::Pow => {
                return format!(
                    "usize::pow({}, {} as u32)",
                    self.length(left),
                    side(right, Tightness::Power)
                );
            }
            Op::Add => "+",
            Op::Sub => "-",
            Op::Mul => "*",
            Op::Div | Op::Quotient => "/",
        };
        format!(
            "{} {sign} {}",
            side(left, count.tightness()),
            side(right, count.tightness().next())
        )
    }
}
