//! Makes a shape of a function's parameters, and ties the rules to it.

use super::console::Console;
use super::layout::Layout;
use super::names::{TiedRules, length_name, owner};
use super::signature::{Nodes, Parameter, Scalar, Signature};
use super::tree::Order;
use crate::input::case::Notation;
use crate::input::model::{
    BlockId, Expr, FieldId, Formula, Kind, Mention, Mistake, Model, Predicate, ROOT, Relation,
    Repeat, Rule, Shape, Var,
};
use crate::input::parse::{bind, imply, parse_rules};

/// A rule that names no parameter is kept as not enforced. Where no rule says whether a grid's
/// rows have one length, the `samples` do.
pub fn model(
    signature: &Signature,
    constraints: &str,
    samples: &[&[u8]],
) -> Result<(Model, Console), Mistake> {
    let rules = parse_rules(constraints)?;
    let named = |parameters: &&Vec<Parameter>| {
        let names = rules.iter().flat_map(|rule| rule.claim.names());
        names.filter(|name| owner(parameters, name).is_some()).count()
    };
    let parameters = signature.choices.iter().rev().max_by_key(named).expect("there is one");
    let fits = |rectangular: &[String]| {
        let Ok((model, console)) = build(parameters, &rules, rectangular) else { return 0 };
        samples.iter().filter(|sample| console.read(&model.shape, sample).is_ok()).count()
    };
    let (names, mut rectangular) = (TiedRules::new(parameters, &rules, &[]), Vec::new());
    let mut guessed = Vec::new();
    for parameter in parameters.iter().filter(|given| given.depth == 2 && given.nodes.is_none()) {
        let name = &parameter.name;
        let lengths = names.equals(&length_name(name, 1));
        let is_open = lengths.is_empty()
            && !names.mentions(&format!("{name}.width"))
            && names.tuple_width(parameter).is_none();
        if lengths.iter().any(|length| length.number().is_some()) {
            rectangular.push(name.clone());
        } else if is_open && fits(std::slice::from_ref(name)) >= fits(&[]).max(1) {
            rectangular.push(name.clone());
            guessed.push(format!("{name} has rows of one length"));
        }
    }
    let (mut model, console) = build(parameters, &rules, &rectangular)?;
    model.guessed.extend(guessed);
    Ok((model, console))
}

fn build(
    parameters: &[Parameter],
    rules: &[Rule],
    rectangular: &[String],
) -> Result<(Model, Console), Mistake> {
    let names = TiedRules::new(parameters, rules, rectangular);
    let shape = Shape { has_empty_words: true, ..Shape::default() };
    let mut builder = Builder { names: &names, rectangular, shape, implied: Vec::new() };
    // Sizes come first, since the other values are bounded by them.
    for parameter in parameters.iter().filter(|given| given.depth == 0 && is_count(given, &names)) {
        builder.value(ROOT, &parameter.name, &parameter.item);
    }
    for parameter in parameters.iter().filter(|parameter| parameter.depth > 0) {
        builder.size(ROOT, &length_name(&parameter.name, 0));
    }
    let argument =
        |parameter: &Parameter| (parameter.name.clone(), builder.layout(parameter, 0, ROOT));
    let arguments = parameters.iter().map(argument).collect();
    let width = |parameter: &Parameter| {
        let field = *builder.shape.named(&format!("{}.width", parameter.name)).first()?;
        let stated = Some(builder.count(field)).filter(|count| *count != field.into());
        let items = names.tuple_width(parameter).unwrap_or(1);
        Some((field, stated.unwrap_or(Expr::whole(items as i128))))
    };
    let console = Console { arguments, widths: parameters.iter().filter_map(width).collect() };
    let Builder { shape, implied, .. } = builder;
    let mut model = bind(shape, names.rules)?;
    model.not_enforced.dedup();
    for (field, mut predicate) in implied {
        let (block, scope) = (model.shape[field].block, model.scope_of(field));
        let position = Expr::Var(Var::Position(scope));
        predicate.right = predicate.right.with(&Var::Position(block), &position);
        imply(&mut model, scope, predicate);
    }
    Ok((model, console))
}

/// Whether a rule gives some list's length by this parameter, as `edges.length = n - 1` does.
fn is_count(parameter: &Parameter, names: &TiedRules) -> bool {
    let mentioned = names.rules.iter().flat_map(|rule| rule.claim.names());
    let lengths = mentioned.filter(|name| name.ends_with(".length") || name.ends_with(".width"));
    let mut vars = lengths.flat_map(|name| names.equals(name)).flat_map(Expr::vars);
    vars.any(|var| var.name == parameter.name)
}

struct Builder<'a> {
    names: &'a TiedRules<'a>,
    rectangular: &'a [String],
    shape: Shape,
    /// What the types say of some fields.
    implied: Vec<(FieldId, Predicate)>,
}

impl Builder<'_> {
    /// Of the part of a parameter that lies inside `level` lists.
    fn layout(&mut self, parameter: &Parameter, level: usize, outer: BlockId) -> Layout {
        let (name, width) = (&parameter.name, format!("{}.width", parameter.name));
        let is_rectangular = self.names.mentions(&width) || self.rectangular.contains(name);
        let has_width = level == 1 && is_rectangular;
        if level == parameter.depth {
            let value = self.value(outer, name, &parameter.item);
            if !has_width || parameter.item != Scalar::Text {
                return Layout::Value(value, parameter.item.clone());
            }
            let width = self.size(ROOT, &width);
            self.imply(value, Relation::Equal, width.into());
            return Layout::Row { text: value, width };
        }
        if level == 0 && is_rectangular {
            self.size(ROOT, &width);
        }
        let is_innermost = level + 1 == parameter.depth;
        let length = if has_width {
            self.size(ROOT, &width)
        } else {
            self.size(outer, &length_name(name, level))
        };
        if is_innermost && let Some(items) = self.names.tuple_width(parameter) {
            self.imply(length, Relation::Equal, Expr::whole(items as i128));
            let item = |item| {
                let value = self.value(outer, &format!("{name}.{item}"), &parameter.item);
                Layout::Value(value, parameter.item.clone())
            };
            return Layout::Tuple { length, items: (0..items).map(item).collect() };
        }
        let block = self.shape.add_block(outer, Repeat::Times(self.count(length)));
        if is_innermost && parameter.nodes == Some(Nodes::Tree) {
            let value = self.value(block, name, &parameter.item);
            let choice = self.size(block, &format!("{name}.shape"));
            self.imply(choice, Relation::AtLeast, Expr::whole(0));
            self.imply(choice, Relation::Less, Expr::Var(Var::Position(block)));
            let order = if self.names.orders(name) { Order::LeftToRight } else { Order::AsAdded };
            return Layout::Tree { length, block, choice, value, order };
        }
        Layout::List { length, block, item: Box::new(self.layout(parameter, level + 1, block)) }
    }

    /// What a rule says that a length is, or else its own field. Lists are paired item by item
    /// only if they have the same count.
    fn count(&self, length: FieldId) -> Formula {
        let earlier = |name: &str| {
            let field = *self.shape.named(name).first()?;
            (field < length && self.shape[field].block == ROOT).then_some(field)
        };
        let mut resolve = |mention: &Mention| {
            let field = earlier(&mention.name)?;
            let is_length = self.shape[field].name.ends_with(".length");
            Some(if is_length { self.count(field) } else { field.into() })
        };
        let terms = self.names.equals(&self.shape[length].name);
        terms.iter().find_map(|term| term.replaced(&mut resolve)).unwrap_or(length.into())
    }

    fn value(&mut self, block: BlockId, name: &str, item: &Scalar) -> FieldId {
        if let Some(&known) = self.shape.named(name).first() {
            return known;
        }
        let (kind, rust_type) = match item {
            Scalar::Integer(rust_type) => (Kind::Integer, &**rust_type),
            Scalar::Real => (Kind::Real { decimals: 2 }, "f64"),
            Scalar::Bool => (Kind::Integer, "u8"),
            Scalar::Char => (Kind::Text, "char"),
            Scalar::Text => (Kind::Text, "String"),
        };
        let field = self.shape.add_field(block, name, kind);
        self.shape.fields[field.0].rust_type = Some(rust_type.into());
        match item {
            Scalar::Char => self.imply(field, Relation::Equal, Expr::whole(1)),
            Scalar::Bool => {
                self.imply(field, Relation::AtLeast, Expr::whole(0));
                self.imply(field, Relation::AtMost, Expr::whole(1));
            }
            _ => {}
        }
        field
    }

    fn size(&mut self, block: BlockId, name: &str) -> FieldId {
        self.value(block, name, &Scalar::Integer("usize".into()))
    }

    fn imply(&mut self, field: FieldId, relation: Relation, other: Formula) {
        self.implied.push((field, Predicate::new(field, relation, other)));
    }
}
