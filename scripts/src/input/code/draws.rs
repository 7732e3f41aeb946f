//! The statements of a `gen.rs` that draw one value, or one whole column.

use super::arithmetic::{Arithmetic, Type};
use super::names::literal;
use crate::input::model::{Expr, Formula, Kind, Model, Predicate, Relation, Structure};
use crate::input::plan::{Bound, Column, Edges, End, OPEN_TURNS, Plan, Purpose, ScopePlan, Step};

pub struct Draws<'a> {
    pub model: &'a Model,
    pub plan: &'a Plan,
    pub math: Arithmetic<'a>,
}

impl Draws<'_> {
    /// `let v = …;`, and what then has to hold.
    pub fn statements(&self, step: &Step) -> Vec<String> {
        let (field, math) = (step.field, &self.math);
        let (name, kind) = (math.names.of(field), self.model.shape[field].kind);
        let mut lines = Vec::new();
        if self.may_be_empty(step)
            && let Some(test) = math.has_ranks(step, Expr::whole(1))
        {
            lines.push(format!("g.assume({test});"));
        }
        if step.is_spelled(self.model) && self.fixed(step).is_none() {
            let letters = String::from_iter(&step.domain.letters);
            lines.push(format!("let {name} = {};", self.number(step)));
            lines.push(format!("let {name} = g.string({name}, {letters:?});"));
        } else {
            lines.push(format!("let {name} = {};", self.expression(step)));
        }
        let mut tests = Vec::new();
        for condition in &step.conditions {
            let Predicate { left, relation, right } = &condition.predicate;
            let is_plain =
                kind == Kind::Integer && step.domain.is_plain() && step.conditions.len() == 1;
            let is_exception =
                *relation == Relation::Unequal && [left, right].contains(&&field.into());
            if is_plain && is_exception {
                // A second try saves most of the inputs that would be given up.
                let (fits, again) = (math.condition(condition), self.number(step));
                lines.push(format!("let {name} = if {fits} {{ {name} }} else {{ {again} }};"));
            }
            tests.push(math.condition(condition));
        }
        if step.domain.choices.is_some() {
            let (first, last) = (step.domain.ranks.0 as i64, step.domain.ranks.1 as i64);
            let ends = [first, last].map(|rank| Expr::Number(step.domain.value(rank)));
            for bound in step.bounds.iter().filter(|bound| !ends.contains(&bound.formula)) {
                let below = if bound.is_strict { Relation::Less } else { Relation::AtMost };
                let relation = if bound.end == End::Low { below.flipped() } else { below };
                tests.push(math.compare(&field.into(), relation, &bound.formula));
            }
        }
        lines.extend(tests.iter().map(|test| format!("g.assume({test});")));
        lines
    }

    /// The plan keeps each low end at or below each high one, but the two may lie between the same
    /// two values of the domain.
    fn may_be_empty(&self, step: &Step) -> bool {
        let shape = &self.model.shape;
        let has_every_integer =
            step.domain.step == 1 || matches!(shape[step.field].kind, Kind::Real { .. });
        let is_loose = |bound: &Bound| {
            let is_a_value = has_every_integer && self.math.is_integer(&bound.formula);
            bound.is_strict || !is_a_value && !bound.formula.vars().is_empty()
        };
        let has_loose = |end| step.bounds.iter().any(|bound| bound.end == end && is_loose(bound));
        step.domain.choices.is_none() && has_loose(End::Low) && has_loose(End::High)
    }

    /// Whether one expression draws it, and prints as it should.
    pub fn is_simple(&self, step: &Step) -> bool {
        let is_direct = match self.model.shape[step.field].kind {
            Kind::Real { .. } => false,
            Kind::Text => !step.domain.words.is_empty(),
            _ => true,
        };
        is_direct && step.is_steady && step.order.is_none() && self.statements(step).len() == 1
    }

    pub fn expression(&self, step: &Step) -> String {
        let domain = &step.domain;
        match (self.model.shape[step.field].kind, self.fixed(step)) {
            (Kind::Text, Some(length)) if domain.words.is_empty() => {
                let length = self.math.value(length, Type::Usize);
                format!("g.string({length}, {:?})", String::from_iter(&domain.letters))
            }
            (Kind::Text, _) => format!("g.choose(&{:?})", domain.words),
            (Kind::Real { decimals }, _) => {
                format!("g.int::<i64>({}) as f64 / 1e{decimals}", self.math.ranks(step, Type::I64))
            }
            _ => self.number(step),
        }
    }

    /// With its type spelled out, since a range of literals alone would be one of `i32`.
    fn number(&self, step: &Step) -> String {
        let (domain, kind) = (&step.domain, self.math.type_of(step.field));
        if let Some(choices) = &domain.choices {
            let choices = Vec::from_iter(choices.iter().map(|&choice| literal(choice.into())));
            return format!("g.choose::<{kind}>(&[{}])", choices.join(", "));
        }
        let is_size = self.plan.purposes[step.field.0] == Purpose::Size
            && kind == Type::Usize
            && self.fixed(step).is_none();
        let ranks = self.math.ranks(step, kind);
        let rank =
            if is_size { format!("g.len({ranks})") } else { format!("g.int::<{kind}>({ranks})") };
        match (domain.step, domain.offset) {
            (1, _) => rank,
            (stride, 0) => format!("{rank} * {stride}"),
            (stride, offset) => format!("{rank} * {stride} + {offset}"),
        }
    }

    /// The one value that a step's bounds leave.
    fn fixed<'s>(&self, step: &'s Step) -> Option<&'s Formula> {
        let highs = || step.bounds_at(End::High);
        let mut lows = step.bounds_at(End::Low).map(|bound| &bound.formula);
        lows.find(|&low| highs().any(|high| high.formula == *low))
    }

    /// What must hold for a column to have enough values, where the plan cannot see to that.
    /// `count` is absent for an `until`.
    pub fn column_test(
        &self,
        column: &Column,
        scope: &ScopePlan,
        count: Option<&Formula>,
    ) -> Option<String> {
        let Column::Values(field, structure) = *column else { return None };
        let step = scope.step(field);
        let needed = match count {
            _ if structure == Structure::Sorted => Expr::whole(1),
            Some(count) => count.clone(),
            None => return self.math.has_ranks(step, Expr::whole(OPEN_TURNS as i128)),
        };
        if self.may_be_empty(step) { self.math.has_ranks(step, needed) } else { None }
    }

    /// The pattern of one item, and the expression of them all.
    pub fn column(&self, column: &Column, scope: &ScopePlan, count: &str) -> (String, String) {
        let (field, structure) = match column {
            Column::Edges(edges) => return self.edges(edges, count),
            Column::Values(field, structure) => (*field, *structure),
        };
        let step = scope.step(field);
        let (domain, name) = (&step.domain, self.math.names.of(field).to_owned());
        let kind = self.math.type_of(field);
        let rank_type = if domain.is_plain() { kind } else { Type::I64 };
        let ranks = if domain.choices.is_some() {
            let (first, last) = step.fixed_span();
            format!("{first}..={last}")
        } else {
            self.math.ranks(step, rank_type)
        };
        let call = format!("g.{}::<{rank_type}>({count}, {ranks})", structure.name());
        let value = match (&domain.choices, self.model.shape[field].kind) {
            _ if domain.is_plain() => return (name, call),
            (_, Kind::Real { decimals }) => format!("rank as f64 / 1e{decimals}"),
            (Some(choices), _) => format!("{choices:?}[rank as usize] as {kind}"),
            (None, _) => format!("(rank * {} + {}) as {kind}", domain.step, domain.offset),
        };
        (name, format!("Vec::from_iter({call}.into_iter().map(|rank| {value}))"))
    }

    fn edges(&self, edges: &Edges, count: &str) -> (String, String) {
        let vertices = edges.last.clone() - edges.first.clone() + Expr::whole(1);
        let n = self.math.value(&vertices, Type::Usize);
        let mut call = match (edges.is_tree, edges.is_connected) {
            (true, _) => format!("g.tree({n})"),
            (_, true) if edges.is_simple => format!("g.connected_graph({n}, {count})"),
            (_, true) => format!(
                "[g.tree({n}), g.list({count} - usize::saturating_sub({n}, 1), |g| if {n} > 1 {{ g.graph({n}, 1)[0] }} else {{ (1, 1) }})].concat()"
            ),
            _ => format!("g.graph({n}, {count})"),
        };
        let kind = self.math.type_of(edges.ends[0]);
        if edges.first != Expr::whole(1) || kind != Type::Usize {
            let first = self.math.value(&edges.first, kind);
            let [u, v] = ["u", "v"].map(|end| match &*first {
                "0" => format!("{end} - 1"),
                _ => format!("{end} as {kind} - 1 + {first}"),
            });
            call = format!("Vec::from_iter({call}.into_iter().map(|(u, v)| ({u}, {v})))");
        }
        let mut ends = edges.ends.map(|end| self.math.names.of(end));
        if matches!(edges.order, Some(Relation::Greater | Relation::AtLeast)) {
            ends.reverse();
        }
        (format!("({}, {})", ends[0], ends[1]), call)
    }
}
