//! Writes a `gen.rs` that follows a plan, for the user to add what no rule can say.

use super::arithmetic::{Arithmetic, Type};
use super::draws::Draws;
use super::names::Lines;
use super::print::{Line, Print};
use crate::input::model::{
    BlockId, Expr, FieldId, Item, Kind, Model, Number, ROOT, Repeat, Structure, Test,
};
use crate::input::plan::{OPEN_TURNS, Plan, ScopePlan, Share};
use crate::input::planner;
use crate::text::visible;

/// The code for the least that one turn needs of a sum, and the variable that holds the sum's room.
struct SetAside {
    room: String,
    kind: Type,
    least: String,
}

/// `unfinished` says why the shape stops short, if it does.
pub fn generator_code(model: &Model, plan: &Plan, unfinished: Option<&str>) -> String {
    let model = &model.basic();
    let basic_plan = planner::plan(model);
    let plan = basic_plan.as_ref().unwrap_or(plan);
    let draws = Draws { model, plan, math: Arithmetic::new(model, plan) };
    let buffers = vec![None; model.shape.blocks.len()];
    let (lines, demands) = Default::default();
    let mut writer = GeneratorWriter { model, plan, draws, lines, buffers, demands };
    writer.lines.add("#[rustfmt::skip]\nfn main() {\ngenerator::run(|g| {");
    for rule in &model.not_enforced {
        writer.lines.add(format!("// Not enforced: {}.", visible(rule.trim_end_matches('.'))));
    }
    writer.turn(ROOT, Print::default());
    if let Some(cause) = unfinished {
        let message = format!("print this problem's input from here on; {cause}");
        writer.lines.add(format!("todo!(\"{{}}\", {message:?});"));
    }
    writer.lines.add("});\n}");
    let code = writer.lines.text;
    let code = if code.contains("g.") { code } else { code.replace("|g|", "|_|") };
    let mut imports = String::new();
    if code.contains("spaced(") {
        imports += "use generator::spaced;\n";
    }
    if code.contains("HashSet::") {
        imports += "use std::collections::HashSet;\n";
    }
    if imports.is_empty() { code } else { format!("{imports}\n{code}") }
}

struct GeneratorWriter<'a> {
    model: &'a Model,
    plan: &'a Plan,
    draws: Draws<'a>,
    lines: Lines,
    /// By block.
    buffers: Vec<Option<String>>,
    /// For the lists that are open: a scope, and what must hold once its values are drawn.
    demands: Vec<(BlockId, String)>,
}

impl GeneratorWriter<'_> {
    fn turn(&mut self, id: BlockId, print: Print) {
        let (scope, mut print) = (&self.plan.scopes[id.0], Some(print));
        for fact in &scope.requires {
            self.lines.add(format!("g.assume({});", self.draws.math.condition(fact)));
        }
        let steps = scope.steps.iter().filter(|step| !step.is_in_column);
        steps.flat_map(|step| self.draws.statements(step)).for_each(|line| self.lines.add(line));
        for (_, demand) in self.demands.iter().filter(|(scope, _)| *scope == id) {
            self.lines.add(format!("g.assume({demand});"));
        }
        for constraint in self.model.constraints.iter().filter(|constraint| constraint.scope == id)
        {
            if let Test::Differ(a, b) = constraint.test {
                let names = &self.draws.math.names;
                self.lines.add(format!("g.assume({} != {});", names.of(a), names.of(b)));
            }
        }
        scope.shares.iter().for_each(|share| self.charge(id, share));
        for &block in &scope.blocks {
            let mut print = print.take().unwrap_or_else(|| Print::to(&self.buffers[block.0]));
            self.items(block, &mut print);
            print.flush(&mut self.lines, Line::GoesOn);
        }
    }

    fn charge(&mut self, id: BlockId, share: &Share) {
        let (budget, math) = (&self.plan.budgets[share.budget], &self.draws.math);
        let need = share.charge.clone();
        let (room, kind) = &math.rooms[share.budget];
        if budget.scope == id && budget.terms.iter().any(|term| term.0 != id) {
            let left = math.value(&(budget.bound.clone() - need), *kind);
            self.lines.add(format!("let mut {room}: {kind} = {left};"));
        } else if budget.scope != id && need != Expr::whole(0) {
            self.lines.add(format!("{room} -= {};", math.value(&need, *kind)));
        }
    }

    fn items(&mut self, block: BlockId, print: &mut Print) {
        let shape = &self.model.shape;
        let mut is_line_open = !print.words.is_empty();
        for item in &shape[block].items {
            match *item {
                Item::Field(field) => {
                    print.words.push(match (shape[field].kind, self.draws.math.names.of(field)) {
                        (Kind::Real { decimals }, name) => format!("{{{name}:.{decimals}}}"),
                        (_, name) => format!("{{{name}}}"),
                    })
                }
                Item::Literal(ref word) => print.literal(word),
                Item::Block(list) => self.list(list, print),
                Item::OneOf(ref arms) => self.queries(arms, print),
                Item::LineEnd if is_line_open => print.flush(&mut self.lines, Line::Ends),
                Item::LineEnd => {}
            }
            is_line_open = match *item {
                Item::Block(list) => {
                    !matches!(shape[list].items.last(), Some(Item::LineEnd | Item::OneOf(_)))
                }
                Item::OneOf(_) | Item::LineEnd => false,
                _ => true,
            };
        }
    }

    fn list(&mut self, id: BlockId, print: &mut Print) {
        let (shape, scope) = (&self.model.shape, &self.plan.scopes[id.0]);
        if let Some(buffer) = self.buffers[id.0].clone() {
            print.words.push(format!("{{{buffer}}}"));
            return;
        }
        for column in &scope.columns {
            if let Some(test) = self.draws.column_test(column, scope, shape.count(id)) {
                self.lines.add(format!("g.assume({test});"));
            }
        }
        let count = shape.count(id).map(|count| self.draws.math.value(count, Type::Usize));
        if let Some(row) = count.as_ref().and_then(|count| self.row(scope, id, count)) {
            return print.argument(&format!("spaced({row})"));
        }
        print.flush(&mut self.lines, Line::GoesOn);
        let count = count.unwrap_or_else(|| self.draw_open_count(id));
        self.declare(id, scope);
        let outside = std::mem::take(&mut self.lines);
        for SetAside { room, least, .. } in self.set_aside(id) {
            self.lines.add(format!("{room} += {least};"));
        }
        self.turn(id, Print::to(&print.buffer));
        let body = std::mem::replace(&mut self.lines, outside);
        self.repeat(id, scope, &count, &body.text);
        if let Repeat::Until(words) = &shape[id].repeat
            && !words.is_empty()
        {
            words.iter().for_each(|word| print.literal(word));
            print.flush(&mut self.lines, Line::Ends);
        }
    }

    /// Draws how many data sets an `until` has, sets aside what they need, and gives the variable.
    fn draw_open_count(&mut self, id: BlockId) -> String {
        let count = self.draws.math.names.fresh("sets");
        self.lines.add(format!("let {count} = g.len(1..={OPEN_TURNS});"));
        for SetAside { room, kind, least } in self.set_aside(id) {
            let need = format!("{count} as {kind} * {least}");
            self.lines.add(format!("g.assume({room} >= {need});\n{room} -= {need};"));
        }
        count
    }

    /// For each sum that a list's turns share.
    fn set_aside(&self, id: BlockId) -> Vec<SetAside> {
        let mut all = Vec::new();
        for share in &self.plan.scopes[id.0].shares {
            let (room, kind) = self.draws.math.rooms[share.budget].clone();
            if self.plan.budgets[share.budget].scope != id && share.least != Number::ZERO {
                let least = self.draws.math.value(&Expr::Number(share.least), kind);
                all.push(SetAside { room, kind, least });
            }
        }
        all
    }

    /// A list of single values that one expression draws.
    fn row(&self, scope: &ScopePlan, id: BlockId, count: &str) -> Option<String> {
        let is_alone = self.model.shape.is_row(id)
            && scope.blocks.len() == 1
            && scope.keys.is_empty()
            && scope.shares.is_empty();
        let step = scope.steps.first().filter(|step| is_alone && self.draws.is_simple(step))?;
        Some(match scope.columns.first() {
            Some(column) => self.draws.column(column, scope, count).1,
            None => format!("g.list({count}, |g| {})", self.draws.expression(step)),
        })
    }

    /// The variables that last from a list's first turn to its last.
    fn declare(&mut self, id: BlockId, scope: &ScopePlan) {
        let (shape, names) = (&self.model.shape, &mut self.draws.math.names);
        for &block in &scope.blocks[1..] {
            let buffer = names.fresh("later");
            self.lines.add(format!("let mut {buffer} = String::new();"));
            self.buffers[block.0] = Some(buffer);
        }
        for (inner, plan) in shape.block_ids().zip(&self.plan.scopes) {
            for key in plan.keys.iter().filter(|key| key.list == id) {
                let text = |&field: &FieldId| format!("{}.to_string()", names.of(field));
                let parts = Vec::from_iter(key.fields.iter().map(text));
                let tuple = match &parts[..] {
                    [u, v] if key.is_unordered => format!("({u}.min({v}), {u}.max({v}))"),
                    _ => format!("[{}]", parts.join(", ")),
                };
                let seen = names.fresh("seen");
                self.lines.add(format!("let mut {seen} = HashSet::new();"));
                self.demands.push((inner, format!("{seen}.insert({tuple})")));
            }
            let is_in_this_list = shape.list_of(inner) == Some(id);
            for step in plan.steps.iter().filter(|step| is_in_this_list && step.order.is_some()) {
                let (previous, name) = (names.fresh("previous"), names.of(step.field));
                let sign = if step.order == Some(Structure::Increasing) { "<" } else { "<=" };
                self.lines.add(format!("let mut {previous} = None;"));
                self.demands
                    .push((inner, format!("{previous}.replace({name}) {sign} Some({name})")));
            }
        }
    }

    /// Puts the loop around a list's body. `g.list` shrinks best, but knows no position or column.
    fn repeat(&mut self, id: BlockId, scope: &ScopePlan, count: &str, body: &str) {
        let column = |column| self.draws.column(column, scope, count);
        let columns = Vec::from_iter(scope.columns.iter().map(column));
        let position = self.draws.math.positions[id.0].clone();
        let mut words = body.split(|c: char| !c.is_alphanumeric() && c != '_');
        let needs_position = words.any(|word| word == position);
        let code = match &columns[..] {
            [] if !needs_position => format!("g.list({count}, |g| {{\n{body}}});"),
            [(pattern, all)] if !needs_position => format!("for {pattern} in {all} {{\n{body}}}"),
            _ => {
                let mut items = String::new();
                for (pattern, all) in &columns {
                    let list = self.draws.math.names.fresh(&format!("all {pattern}"));
                    self.lines.add(format!("let {list} = {all};"));
                    items += &format!("let {pattern} = {list}[{position} - 1];\n");
                }
                format!("for {position} in 1..={count} {{\n{items}{body}}}")
            }
        };
        self.lines.add(code);
    }

    fn queries(&mut self, arms: &[BlockId], print: &mut Print) {
        print.flush(&mut self.lines, Line::GoesOn);
        self.lines.add(format!("match g.index({}) {{", arms.len()));
        for (at, &arm) in arms.iter().enumerate() {
            let pattern = if at + 1 < arms.len() { at.to_string() } else { "_".into() };
            self.lines.add(format!("{pattern} => {{"));
            let mut query = Print::to(&print.buffer);
            query.literal(self.model.shape.leading_word(arm));
            self.turn(arm, query);
            self.lines.add("}");
        }
        self.lines.add("}");
    }
}
