//! Reads `input`: lines of values, and blocks of them under a heading that ends in a colon.

use super::scanner::{Scanner, name_of_all};
use crate::input::model::{
    BlockId, Expr, FieldId, Formula, Item, Kind, Mention, Mistake, Op, ROOT, Repeat, Setting,
    Shape, Var,
};
use crate::text::nearest;

pub const MOST_DEPTH: usize = 8;
pub const MOST_FIELDS: usize = 200;

const HEADINGS: &str = "`m times:`, `q times, one of:`, `until 0 0:` or `until end:`";

struct Line<'a> {
    number: usize,
    indent: usize,
    text: &'a str,
}

impl Line<'_> {
    fn mistake(&self, cause: impl std::fmt::Display) -> Mistake {
        Mistake::in_line(Setting::Input, self.number, self.text, cause)
    }
}

pub fn parse_shape(text: &str) -> Result<Shape, Mistake> {
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.lines()) {
        let indent = text.chars().take_while(|c| c.is_whitespace()).count();
        lines.push(Line { number, indent, text: without_note(text.trim()) });
    }
    lines.retain(|line| !line.text.is_empty());
    let mut shape = Shape::default();
    block(&mut shape, ROOT, &lines)?;
    if shape.fields.is_empty() && shape.blocks.len() == 1 {
        let cause = "it names no value; write each line of the input, such as `n m`".into();
        return Err(Mistake { setting: Setting::Input, line: 1, cause });
    }
    Ok(shape)
}

/// `n m # the sizes` is `n m`. In `until 0 # 0:`, the `#` is one of the words.
fn without_note(line: &str) -> &str {
    match line.split_once(" # ") {
        Some((code, _)) if code.contains(':') || !code.starts_with("until") => code.trim_end(),
        _ => line,
    }
}

/// Each line of one depth, with the deeper lines under it.
fn sections<'a>(mut lines: &'a [Line<'a>]) -> Result<Vec<(&'a Line<'a>, &'a [Line<'a>])>, Mistake> {
    let mut sections: Vec<(&Line, _)> = Vec::new();
    while let [line, rest @ ..] = lines {
        if sections.first().is_some_and(|first| first.0.indent != line.indent) {
            return Err(line.mistake("it is indented like no line above it"));
        }
        let (under, after) =
            rest.split_at(rest.iter().take_while(|next| next.indent > line.indent).count());
        sections.push((line, under));
        lines = after;
    }
    Ok(sections)
}

fn block(shape: &mut Shape, parent: BlockId, lines: &[Line]) -> Result<(), Mistake> {
    for (line, under) in sections(lines)? {
        let mistake = |cause: String| line.mistake(cause);
        let Some(heading) = line.text.strip_suffix(':') else {
            if !under.is_empty() {
                return Err(line.mistake(format!("indented lines follow only {HEADINGS}")));
            }
            values(shape, parent, line.text).map_err(mistake)?;
            continue;
        };
        let (repeat, one_of) = repeat(shape, parent, heading).map_err(mistake)?;
        if under.is_empty() {
            return Err(line.mistake("indent the lines that it repeats"));
        }
        let inner = add_block(shape, parent, repeat).map_err(mistake)?;
        if one_of { queries(shape, inner, under)? } else { block(shape, inner, under)? }
    }
    Ok(())
}

/// Lines indented under a query are further lines of it.
fn queries(shape: &mut Shape, parent: BlockId, lines: &[Line]) -> Result<(), Mistake> {
    let mut words = Vec::new();
    for (line, under) in sections(lines)? {
        let (word, rest) = line.text.split_once(char::is_whitespace).unwrap_or((line.text, ""));
        let word = word.trim_matches('"');
        if words.contains(&word) || word.contains('[') || word.is_empty() {
            return Err(line.mistake("each kind starts with a literal of its own, as in `1 x y`"));
        }
        words.push(word);
        let mistake = |cause: String| line.mistake(cause);
        let arm = add_block(shape, parent, Repeat::When(word.into())).map_err(mistake)?;
        values(shape, arm, rest).map_err(mistake)?;
        block(shape, arm, under)?;
    }
    Ok(())
}

/// Also says whether it ends in `one of`.
fn repeat(shape: &Shape, parent: BlockId, heading: &str) -> Result<(Repeat, bool), String> {
    let plain = heading.trim_end().strip_suffix("one of");
    let heading = plain.map_or(heading, |rest| rest.trim_end().trim_end_matches(','));
    let repeat = match heading.split_whitespace().collect::<Vec<_>>()[..] {
        ["until", "end"] => Repeat::Until(Vec::new()),
        ["until", ref words @ ..] if !words.is_empty() => {
            Repeat::Until(words.iter().map(|word| word.trim_matches('"').into()).collect())
        }
        [_, .., "times"] => {
            let mut scanner =
                Scanner::new(heading.trim_end().trim_end_matches("times"), Op::Quotient);
            let count = length(shape, parent, &mut scanner)?;
            scanner.expect_end()?;
            Repeat::Times(count)
        }
        _ => return Err(format!("a heading is {HEADINGS}")),
    };
    Ok((repeat, plain.is_some()))
}

fn values(shape: &mut Shape, block: BlockId, text: &str) -> Result<(), String> {
    let mut scanner = Scanner::new(text, Op::Quotient);
    if text.split_whitespace().skip(1).any(|word| word.trim_end_matches([',', ':']) == "times") {
        return Err(format!("a heading is {HEADINGS}, with its lines indented below"));
    }
    while !scanner.is_done() {
        let word = scanner.rest.split_whitespace().next().unwrap_or_default();
        let quoted = word.strip_prefix('"').and_then(|word| word.strip_suffix('"'));
        if let Some(literal) = quoted.or(word.parse::<i64>().is_ok().then_some(word)) {
            shape.add_item(block, Item::Literal(literal.into()));
            scanner.eat(word);
            continue;
        }
        let advice = |cause| format!("{cause}; a line is like `n m`, `a[n]` or `k a[k]`");
        let name = scanner.name().map_err(advice)?.name;
        let mut lists = vec![block];
        while scanner.eat("[") {
            let outer = lists[lists.len() - 1];
            let count = length(shape, outer, &mut scanner)?;
            scanner.expect("]").map_err(advice)?;
            lists.push(add_block(shape, outer, Repeat::Times(count))?);
        }
        let inner = lists[lists.len() - 1];
        if shape.fields.len() == MOST_FIELDS {
            return Err(format!("there may be {MOST_FIELDS} names at most"));
        }
        if visible_field(shape, inner, &name).is_some() {
            return Err(format!("`{name}` is read twice; give one of them another name"));
        }
        shape.add_field(inner, &name, Kind::Integer);
        // Each row of `a[h][w]` is a line.
        if let [_, .., rows, _] = lists[..] {
            shape.add_item(rows, Item::LineEnd);
        }
    }
    shape.add_item(block, Item::LineEnd);
    Ok(())
}

fn add_block(shape: &mut Shape, parent: BlockId, repeat: Repeat) -> Result<BlockId, String> {
    if shape.outwards(parent).count() > MOST_DEPTH {
        return Err(format!("lists may nest {MOST_DEPTH} deep at most"));
    }
    if shape.blocks.len() > MOST_FIELDS {
        return Err(format!("there may be {MOST_FIELDS} lists at most"));
    }
    Ok(shape.add_block(parent, repeat))
}

fn visible_field(shape: &Shape, block: BlockId, name: &str) -> Option<Formula> {
    let is_visible = |&field: &FieldId| shape.holds(shape[field].block, block);
    shape.named(name).into_iter().find(is_visible).map(Formula::from)
}

fn length(shape: &Shape, block: BlockId, scanner: &mut Scanner) -> Result<Formula, String> {
    let mut unknown = String::new();
    let mut resolve = |mention: &Mention| {
        let name = &mention.name;
        unknown.clone_from(name);
        name_of_all(mention.clone()).ok()?;
        let position = if name == "i" { shape.list_of(block) } else { None };
        visible_field(shape, block, name).or(position.map(|list| Expr::Var(Var::Position(list))))
    };
    let length = scanner.term()?.replaced(&mut resolve);
    length.ok_or_else(|| {
        let names = shape.fields.iter().map(|field| &*field.name).filter(|name| *name != unknown);
        let hint = nearest(&unknown, names).map(|name| format!("; did you mean `{name}`?"));
        format!("`{unknown}` is no single value read before it{}", hint.unwrap_or_default())
    })
}
