//! Which tables of families suit which fields. Only the model's structure tells, never a name.

use crate::input::family::{
    BINARY_TREES, GRAPHS, GRIDS, LISTS, NUMBERS, POINTS, RANGES, SINGLES, STRINGS, TREES, TWINS,
    Table, Twist,
};
use crate::input::model::{BlockId, FieldId, Kind, Model, Number, Structure, Var, fields_of};
use crate::input::plan::{Column, End, Plan, Purpose, Step};

/// Fields that one table's families can shape.
#[derive(Clone)]
pub struct Subject {
    pub table: &'static Table,
    /// Each with its part.
    pub fields: Vec<(FieldId, usize)>,
    /// Those that a family's `Sizing` speaks of, where they are known.
    pub sizes: Option<[FieldId; 2]>,
    /// Single values that may be vertices of its graph, such as a source and a target.
    pub terminals: Vec<FieldId>,
}

/// A list of parents has no labels to shuffle, and no edges to turn round.
const PARENTS: Table = Table { twists: &[Twist::None], ..TREES };

/// The shapes of whole structures come first.
pub fn subjects(model: &Model, plan: &Plan) -> Vec<Subject> {
    let mut finder = Finder { model, plan, found: Vec::new() };
    finder.pairs();
    finder.strings();
    finder.numbers();
    finder.found
}

/// Each `l` with a later `r` of its scope that starts from it.
pub fn ranges(plan: &Plan) -> Vec<(FieldId, FieldId)> {
    let mut ranges = Vec::new();
    for scope in &plan.scopes {
        let is_value = |step: &&Step| plan.purposes[step.field.0] == Purpose::Value;
        let steps: Vec<_> =
            scope.steps.iter().filter(is_value).filter(|step| !step.is_in_column).collect();
        for (at, r) in steps.iter().enumerate() {
            let starts_from = |l: &Step| mentioned(r, End::Low).contains(&Var::Field(l.field));
            if let Some(l) = steps[..at].iter().rev().find(|l| starts_from(l)) {
                ranges.push((l.field, r.field));
            }
        }
    }
    ranges
}

fn mentioned(step: &Step, end: End) -> Vec<Var> {
    step.bounds_at(end).flat_map(|bound| bound.formula.vars()).copied().collect()
}

struct Finder<'a> {
    model: &'a Model,
    plan: &'a Plan,
    found: Vec<Subject>,
}

impl Finder<'_> {
    /// The fields are its parts, in order.
    fn add(&mut self, table: &'static Table, parts: &[FieldId]) -> &mut Subject {
        self.add_parts(table, parts.iter().copied().zip(0..).collect())
    }

    fn add_parts(&mut self, table: &'static Table, fields: Vec<(FieldId, usize)>) -> &mut Subject {
        self.found.push(Subject { table, fields, sizes: None, terminals: Vec::new() });
        self.found.last_mut().expect("it was just added")
    }

    fn step(&self, field: FieldId) -> &Step {
        self.plan.scopes[self.model.scope_of(field).0].step(field)
    }

    fn list_of(&self, field: FieldId) -> Option<BlockId> {
        self.model.shape.list_of(self.model.shape[field].block)
    }

    /// Whether a list holds the field that is not the list of data sets.
    fn is_in_rows(&self, field: FieldId) -> bool {
        !self.model.shape.lists_around(field).is_empty()
    }

    /// Numbers that are no size and can vary, and words from a set.
    fn values(&self) -> Vec<FieldId> {
        let is_value = |&field: &FieldId| {
            let range = self.plan.ranges.fields[field.0];
            let is_number = self.plan.purposes[field.0] == Purpose::Value && range.low < range.high;
            is_number || self.step(field).domain.words.len() > 1
        };
        self.model.shape.field_ids().filter(is_value).collect()
    }

    /// The size that a field goes up to, as a vertex does to `n`.
    fn limit_of(&self, field: FieldId) -> Option<FieldId> {
        mentioned(self.step(field), End::High).into_iter().find_map(|var| match var {
            Var::Field(limit) if self.plan.purposes[limit.0] != Purpose::Value => Some(limit),
            _ => None,
        })
    }

    /// Edges, ranges and points.
    fn pairs(&mut self) {
        for column in self.plan.scopes.iter().flat_map(|scope| &scope.columns) {
            if let Column::Edges(edges) = column {
                let tables = if edges.is_tree { &[&TREES][..] } else { &[&GRAPHS, &TREES] };
                self.graph(edges.ends, fields_of(&edges.last).first().copied(), tables);
            }
        }
        let ranges = ranges(self.plan);
        for &(l, r) in &ranges {
            self.add(&RANGES, &[l, r]);
        }
        let mut values = self.values();
        values.retain(|&field| {
            self.is_in_rows(field)
                && !self.model.is_end_of_edge(field)
                && !self.model.shape[field].kind.has_text()
        });
        for pair in values.windows(2) {
            let (x, y) = (pair[0], pair[1]);
            let (shape, [x_range, y_range]) =
                (&self.model.shape, [x, y].map(|field| self.plan.ranges.fields[field.0]));
            let is_one_row = shape[x].block == shape[y].block;
            let are_columns = shape.is_row(shape[x].block)
                && shape.count(shape[x].block) == shape.count(shape[y].block);
            let limits = [x, y].map(|field| self.limit_of(field));
            if is_one_row && limits[0].is_some() && limits[0] == limits[1] {
                self.graph([x, y], limits[0], &[&GRAPHS, &TREES]);
            } else if (is_one_row || are_columns) && !ranges.contains(&(x, y)) {
                let is_cell = limits.iter().all(Option::is_some);
                if is_cell || x_range == y_range {
                    self.add(&POINTS, &[x, y]);
                }
            }
        }
    }

    fn graph(&mut self, ends: [FieldId; 2], vertices: Option<FieldId>, tables: &[&'static Table]) {
        let shape = &self.model.shape;
        let (block, values) = (shape[ends[0]].block, self.values());
        let count = self.list_of(ends[0]).and_then(|list| shape.count(list));
        let edges = count.and_then(|count| fields_of(count).first().copied());
        let sizes = vertices.zip(edges).filter(|(n, m)| n != m).map(|(n, m)| [n, m]);
        let is_terminal = |&field: &FieldId| {
            !self.is_in_rows(field) && vertices.is_some() && self.limit_of(field) == vertices
        };
        let terminals: Vec<_> = values.iter().copied().filter(is_terminal).take(2).collect();
        let is_weight = |field: &FieldId| shape[*field].block == block && !ends.contains(field);
        let parts: Vec<_> = ends.into_iter().chain(values.into_iter().rfind(is_weight)).collect();
        for table in tables {
            let subject = self.add(table, &parts);
            subject.sizes = sizes;
            subject.terminals.clone_from(&terminals);
        }
    }

    fn strings(&mut self) {
        let is_spelled = |&field: &FieldId| {
            let domain = &self.step(field).domain;
            self.model.shape[field].kind == Kind::Text
                && domain.words.is_empty()
                && domain.letters.len() > 1
        };
        let strings: Vec<_> = self.model.shape.field_ids().filter(is_spelled).collect();
        for &string in &strings {
            if self.is_in_rows(string) {
                self.add(&GRIDS, &[string]);
                self.add(&TWINS, &[string]);
            }
            self.add(&STRINGS, &[string]);
            self.add(&LISTS, &[string]);
        }
        for pair in strings.windows(2) {
            self.add(&TWINS, pair).sizes = Some([pair[0], pair[1]]);
            self.add(&STRINGS, pair);
        }
    }

    fn numbers(&mut self) {
        let (shape, mut values) = (&self.model.shape, self.values());
        values.retain(|&field| !self.model.is_end_of_edge(field));
        for &field in &values {
            let namesakes: Vec<_> =
                values.iter().filter(|other| shape[**other].name == shape[field].name).collect();
            // The `x` of each kind of query is one key.
            if *namesakes[0] == field {
                for table in self.tables_of_one(field) {
                    self.add_parts(table, namesakes.iter().map(|&&field| (field, 0)).collect());
                }
            }
        }
        let is_wide_integer = |&field: &FieldId| {
            self.step(field).domain.is_plain()
                && self.plan.ranges.fields[field.0].high >= Number::whole(100)
                && !self.is_parent(field)
                && self.model.structures(field).all(|(kind, _)| kind != Structure::Permutation)
        };
        let integers: Vec<_> = values.iter().copied().filter(is_wide_integer).collect();
        if !integers.is_empty() {
            self.add(&NUMBERS, &integers);
        }
        values.retain(|&field| self.list_of(field).is_some() && !self.is_parent(field));
        if values.len() > 1 {
            self.add(&LISTS, &values);
        }
    }

    /// By a rule that says so, or by coming before its child.
    fn is_parent(&self, field: FieldId) -> bool {
        self.model.structures(field).any(|(structure, _)| structure == Structure::Parents)
            || mentioned(self.step(field), End::High)
                .iter()
                .any(|var| matches!(var, Var::Position(_)))
    }

    fn tables_of_one(&self, field: FieldId) -> Vec<&'static Table> {
        if self.list_of(field).is_none() {
            return vec![&SINGLES];
        } else if self.model.shape[field].name.ends_with(".shape") {
            return vec![&BINARY_TREES];
        }
        let (range, mut tables) = (self.plan.ranges.fields[field.0], vec![&LISTS]);
        if self.is_parent(field) {
            tables.push(&PARENTS);
        } else if self.model.shape.lists_around(field).len() > 1 {
            tables.push(&GRIDS);
        } else if range.high - range.low <= Number::whole(30) {
            tables.push(&STRINGS);
        }
        tables
    }
}
