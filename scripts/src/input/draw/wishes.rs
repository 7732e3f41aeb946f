//! Asks a recipe's families what they wish a value, a string or a list of edges to be.

use super::edges::{Demands, graph};
use super::recipe::{Pattern, Recipe};
use super::row::Row;
use crate::input::family::{Edge, Make, Place, Spot, Twist};
use crate::input::model::{BlockId, FieldId, Model};
use fastrand::Rng;

/// How many costly numbers, such as primes, one list picks among.
const POOL: usize = 200;

/// A prime past any list's length: its multiples visit every place once.
const SCATTER: usize = 1_000_000_007;

pub struct Wishes<'a> {
    patterns: &'a [Pattern],
    rng: Rng,
    salt: u64,
    by_field: Vec<Placed>,
    /// By pattern: the edges of its present list.
    graphs: Vec<Vec<Edge>>,
    /// The number that vertex 0 has, in the latest graph that no rule asked for.
    first_vertex: i64,
}

#[derive(Default)]
struct Placed {
    /// The patterns that cover the field, each with its part there. The first that wishes counts.
    parts: Vec<(usize, usize)>,
    list: Option<BlockId>,
    /// The list around that one, unless it is of data sets.
    rows: Option<BlockId>,
    pool: Option<Vec<u64>>,
}

impl<'a> Wishes<'a> {
    pub fn new(model: &Model, recipe: Option<&'a Recipe>) -> Wishes<'a> {
        let shape = &model.shape;
        let patterns = recipe.map_or(&[][..], |recipe| &recipe.patterns);
        let mut by_field: Vec<_> = shape.field_ids().map(|_| Placed::default()).collect();
        for (index, pattern) in patterns.iter().enumerate().rev() {
            for &(field, part) in &pattern.fields {
                let placed = &mut by_field[field.0];
                placed.parts.push((index, part));
                placed.list = shape.list_of(shape[field].block);
                let around = placed.list.and_then(|list| shape.list_of(shape[list].parent?));
                placed.rows = around.filter(|&rows| Some(rows) != shape.data_sets());
            }
        }
        let mut rng = Rng::with_seed(recipe.map_or(0, |recipe| !recipe.seed));
        let graphs = vec![Vec::new(); patterns.len()];
        Wishes { patterns, salt: rng.u64(..), rng, by_field, graphs, first_vertex: 0 }
    }

    pub fn covers(&self, field: FieldId) -> bool {
        !self.by_field[field.0].parts.is_empty()
    }

    /// Each run of a list gets a graph of its own.
    pub fn start_list(&mut self, list: BlockId) {
        for (pattern, edges) in self.patterns.iter().zip(&mut self.graphs) {
            if self.by_field[pattern.fields[0].0.0].list == Some(list) {
                edges.clear();
            }
        }
    }

    /// A rank within the span, for the turn that the row is at.
    #[inline]
    pub fn rank(&mut self, field: FieldId, row: &Row, (first, last): (i64, i64)) -> Option<i64> {
        for covering in 0..self.by_field[field.0].parts.len() {
            if let Some(wish) = self.wish(field, covering, row, (first, last)) {
                return Some(wish.clamp(first, last));
            }
        }
        None
    }

    fn wish(&mut self, field: FieldId, nth: usize, row: &Row, span: (i64, i64)) -> Option<i64> {
        let (placed, (first, last)) = (&mut self.by_field[field.0], span);
        let (index, part) = placed.parts[nth];
        let (pattern, place) = (&self.patterns[index], row.place(placed.list));
        match pattern.family.make {
            Make::Value(value) => {
                let places = [place, row.place(placed.rows)];
                let mut spot = spot(&mut self.rng, self.salt, pattern, part, places, span, last);
                Some(value(&mut spot))
            }
            Make::Pool(find) => {
                let count = POOL.min(place.len + part);
                let pool = placed.pool.get_or_insert_with(|| find(last.max(1) as u64, count));
                pool.get((place.at + part) % pool.len().max(1)).map(|&number| number as i64)
            }
            Make::Parent(parent) if pattern.fields.len() == 1 => {
                let parent = parent(&mut self.rng, place.at + 1, place.len + 1);
                Some(first.saturating_add(parent as i64))
            }
            Make::Parent(_) | Make::Edges(_) => self.of_edge(index, part, place, span),
        }
    }

    /// For two columns that may be edges, though no rule says so; and for a weight.
    fn of_edge(
        &mut self,
        index: usize,
        part: usize,
        place: Place,
        span: (i64, i64),
    ) -> Option<i64> {
        let (first, last) = span;
        if self.graphs[index].is_empty() && part < 2 {
            let vertices = last.abs_diff(first).min(2 * place.len as u64) as usize + 1;
            let pattern = &self.patterns[index];
            self.graphs[index] = graph(&mut self.rng, pattern, Demands::NONE, vertices, place.len);
            self.first_vertex = first;
        }
        let edge = self.graphs[index].get(place.at)?;
        match part {
            0 => Some(self.first_vertex.saturating_add(edge.from as i64)),
            1 => Some(self.first_vertex.saturating_add(edge.to as i64)),
            _ => Some(first.saturating_add(edge.weight?.into())),
        }
    }

    /// `m` edges that meet the demands, on the vertices from 1 to `n`.
    pub fn edges(
        &mut self,
        first_end: FieldId,
        demands: Demands,
        n: usize,
        m: usize,
    ) -> Option<Vec<(usize, usize)>> {
        let &(index, _) = self.by_field[first_end.0].parts.first()?;
        self.graphs[index] = graph(&mut self.rng, &self.patterns[index], demands, n, m);
        Some(
            self.graphs[index]
                .iter()
                .map(|edge| (edge.from as usize + 1, edge.to as usize + 1))
                .collect(),
        )
    }

    pub fn word(
        &mut self,
        field: FieldId,
        row: &Row,
        len: usize,
        letters: &[char],
    ) -> Option<String> {
        let placed = &self.by_field[field.0];
        let &(index, part) = placed.parts.first()?;
        let pattern = &self.patterns[index];
        let Make::Value(value) = pattern.family.make else { return None };
        let (turn, last) = (row.place(placed.list), letters.len() as i64 - 1);
        let letter = |at: usize| {
            // Single letters in a list are together what a string is.
            let places =
                if len == 1 { [turn, row.place(placed.rows)] } else { [Place { at, len }, turn] };
            let mut spot = spot(&mut self.rng, self.salt, pattern, part, places, (0, last), 1);
            letters[value(&mut spot).clamp(0, last) as usize]
        };
        Some((0..len).map(letter).collect())
    }
}

/// `mark` is the second of the two symbols; the first is the span's first value.
#[inline]
fn spot<'a>(
    rng: &'a mut Rng,
    salt: u64,
    pattern: &Pattern,
    part: usize,
    [Place { at, len }, row]: [Place; 2],
    (first, last): (i64, i64),
    mark: i64,
) -> Spot<'a> {
    let at = if pattern.twist == Twist::Shuffled { at * SCATTER % len } else { at };
    let symbols = if pattern.twist == Twist::Swapped { [mark, first] } else { [first, mark] };
    Spot { rng, salt, at, len, row, part, first, last, symbols }
}
