//! The values of one turn while they are drawn: what each may be, given those before it.

use crate::generator::source::NumberSet;
use crate::input::case::{Current, Values, digest, hash};
use crate::input::family::Place;
use crate::input::model::{BlockId, Expr, FieldId, MOST_ELEMENTS, Model, Origin};
use crate::input::plan::{Bound, Elements, End, Plan, ScopePlan, Side, Step, boundary};

/// Why no input came of a draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stuck {
    /// No value was found that meets the constraint with this origin.
    Rejected(Origin),
    TooLarge,
}

/// The first and last of some ranks. The first is greater if there is none.
pub type Span = (i64, i64);

/// The elements of one clause that are drawn already.
#[derive(Clone, Copy, Default)]
pub struct Met {
    pub values: [i64; MOST_ELEMENTS],
    pub known: Elements,
}

impl Met {
    pub fn set(&mut self, slot: usize, value: i64) {
        self.values[slot] = value;
        self.known |= 1 << slot;
    }

    #[inline]
    pub fn has(&self, elements: Elements) -> bool {
        elements & !self.known == 0
    }
}

/// A way that a step's value may take at this turn.
#[derive(Clone, Copy)]
pub struct OpenWay {
    /// Positions among the step's forks, and among that fork's ways.
    pub fork: usize,
    pub way: usize,
    pub span: Span,
}

pub const NO_RANKS: Span = (1, 0);

#[inline]
fn narrowed((first, last): (i128, i128)) -> Span {
    if first <= last { (first as i64, last as i64) } else { NO_RANKS }
}

pub struct Row {
    pub current: Current,
    /// Those of all turns before it.
    pub values: Values,
    /// By field, the latest of each string.
    pub texts: Vec<String>,
    /// By field, the rank of its latest value.
    pub ranks: Vec<i64>,
    /// By list, how many turns its present run has.
    pub lengths: Vec<usize>,
    /// By clause.
    pub met: Vec<Met>,
    /// By pair of disjoint lists, the items that each has so far.
    pub claimed: Vec<[NumberSet<i64>; 2]>,
    /// By field, the ranks that it may not take at this turn.
    pub shunned: Vec<Vec<i64>>,
    /// By field, the ways that were open when its span was last asked for. A fork that is only
    /// bounds has none here.
    pub open: Vec<Vec<OpenWay>>,
    /// By field, the ranks within those of its bounds that are numbers.
    fixed: Vec<Span>,
}

impl Row {
    pub fn new(model: &Model, plan: &Plan) -> Row {
        let (mut current, fields) = (Current::new(&model.shape), model.shape.fields.len());
        current.rooms = vec![0.into(); plan.budgets.len()];
        let lengths = vec![0; model.shape.blocks.len()];
        let (met, shunned) = (vec![Met::default(); plan.clauses.len()], vec![Vec::new(); fields]);
        let mut fixed = vec![NO_RANKS; fields];
        for step in plan.scopes.iter().flat_map(|scope| &scope.steps) {
            fixed[step.field.0] = narrowed(step.fixed_span());
        }
        Row {
            fixed,
            current,
            values: Values::new(&model.shape),
            claimed: vec![Default::default(); plan.disjoint_within.len()],
            texts: vec![String::new(); fields],
            ranks: vec![0; fields],
            lengths,
            met,
            shunned,
            open: vec![Vec::new(); fields],
        }
    }

    /// Turns count from 0 here, and from 1 in a rule.
    #[inline]
    pub fn go_to(&mut self, list: &ScopePlan, turn: usize) {
        list.blocks.iter().for_each(|block| self.current.positions[block.0] = turn + 1);
    }

    #[inline]
    pub fn place(&self, list: Option<BlockId>) -> Place {
        let Some(list) = list else { return Place::ALONE };
        Place { at: self.current.positions[list.0] - 1, len: self.lengths[list.0] }
    }

    /// The ranks within the step's bounds and its forks.
    pub fn span(&mut self, step: &Step) -> Span {
        self.open_ways(step, self.bounded(step))
    }

    #[inline]
    pub fn bounded(&self, step: &Step) -> Span {
        let mut span = self.fixed[step.field.0];
        for bound in &step.bounds {
            if !matches!(bound.formula, Expr::Number(_)) {
                span = self.within(step, bound, &[], span);
            }
        }
        span
    }

    /// The part of a span that one bound allows. `elements` are those of the bound's clause.
    #[inline(always)]
    pub fn within(&self, step: &Step, bound: &Bound, elements: &[i64], span: Span) -> Span {
        let (domain, gap) = (&step.domain, i128::from(bound.is_strict));
        let exact = || self.current.exact(&bound.formula, elements);
        let rank = match (self.current.integer(&bound.formula, elements), bound.end) {
            (Some(low), End::Low) if domain.is_plain() => i128::from(low) + gap,
            (Some(high), End::High) if domain.is_plain() => i128::from(high) - gap,
            (_, End::Low) => domain.first_rank(exact(), bound.is_strict),
            (_, End::High) => domain.last_rank(exact(), bound.is_strict),
        };
        let (first, last) = (i128::from(span.0), i128::from(span.1));
        narrowed(match bound.end {
            End::Low => (first.max(rank), last),
            End::High => (first, last.min(rank)),
        })
    }

    #[inline]
    pub fn set(&mut self, step: &Step, rank: i64) {
        self.ranks[step.field.0] = rank;
        self.current.fields[step.field.0] = step.domain.stored(rank);
    }

    /// Sets a rank within the step's span, and says whether all else that is asked of it holds.
    #[inline(always)]
    pub fn fits(&mut self, step: &Step, rank: i64) -> bool {
        self.set(step, rank);
        for condition in &step.conditions {
            if !condition.holds(&self.current) {
                return false;
            }
        }
        let shunned = &self.shunned[step.field.0];
        (shunned.is_empty() || !shunned.contains(&rank))
            && (step.demands.sides.is_empty() || self.is_unclaimed(step))
            && self.fits_forks(step, rank)
    }

    /// Whether no item that ends with the step's value is in a list that must be disjoint from it.
    fn is_unclaimed(&self, step: &Step) -> bool {
        let is_theirs =
            |side: &Side| self.claimed[side.pair][1 - side.number].contains(&self.item(side));
        !step.demands.sides.iter().any(is_theirs)
    }

    pub fn claim(&mut self, side: &Side) {
        if !side.comes_last {
            let item = self.item(side);
            self.claimed[side.pair][side.number].insert(item);
        }
    }

    fn item(&self, side: &Side) -> i64 {
        digest(side.fields.iter().map(|field| self.current.fields[field.0]))
    }

    /// Sets a rank that came with its column, and that no fork had a say in.
    pub fn set_given(&mut self, step: &Step, rank: i64) -> Result<(), Stuck> {
        self.set(step, rank);
        let is_open = self.open_ways(step, (rank, rank)) != NO_RANKS;
        let fits = is_open && self.fits_forks(step, rank) && self.is_unclaimed(step);
        if fits { Ok(()) } else { Err(no_room(step)) }
    }

    /// Sets the rank that is `wanted`, or else one near it that meets the conditions.
    #[inline(always)]
    pub fn set_near(&mut self, step: &Step, wanted: i64, span: Span) -> Result<(), Stuck> {
        let is_within = span.0 <= wanted && wanted <= span.1;
        if is_within && self.fits(step, wanted) { Ok(()) } else { self.set_far(step, wanted, span) }
    }

    fn fits_near(&mut self, step: &Step, wanted: i64, (first, last): Span) -> bool {
        [0, 1, -1, 2, -2].iter().any(|&offset| {
            let rank = wanted.saturating_add(offset);
            first <= rank && rank <= last && self.fits(step, rank)
        })
    }

    /// Takes a neighbour, or the nearest in an open way, or else the edge of a stretch that fits.
    fn set_far(&mut self, step: &Step, wanted: i64, (first, last): Span) -> Result<(), Stuck> {
        if self.fits_near(step, wanted, (first, last)) {
            return Ok(());
        }
        self.set(step, wanted.clamp(first, last));
        let mut ends = Vec::new();
        for open @ OpenWay { span: (low, high), .. } in &self.open[step.field.0] {
            let gap = self.gap(step, open);
            for end in [wanted.saturating_sub(gap), wanted.saturating_add(gap)] {
                let end = end.clamp(*low, *high).clamp(first, last);
                ends.push((end.saturating_sub(wanted).saturating_abs(), end));
            }
        }
        ends.sort_unstable();
        if ends.iter().any(|&(_distance, end)| self.fits_near(step, end, (first, last))) {
            return Ok(());
        }
        let mut far = [first, last, 0.clamp(first, last)].into_iter();
        let Some(good) = far.find(|&rank| self.fits(step, rank)) else {
            return Err(step
                .conditions
                .first()
                .map_or(no_room(step), |unmet| Stuck::Rejected(unmet.origin)));
        };
        let rank = boundary(good.into(), wanted.into(), |rank| self.fits(step, rank as i64));
        self.set(step, rank as i64);
        Ok(())
    }

    /// By how much the first of a way's conditions is missed. For `n is a multiple of k`, a step of
    /// that size meets it.
    fn gap(&self, step: &Step, open: &OpenWay) -> i64 {
        let fork = &step.demands.forks[open.fork];
        let Some((_, condition)) = fork.ways[open.way].conditions.first() else { return 0 };
        let side = |formula| self.current.integer(formula, &self.met[fork.clause].values);
        let sides = side(&condition.left).zip(side(&condition.right));
        sides.map_or(0, |(left, right)| left.saturating_sub(right))
    }

    /// Those that a string may have at this turn.
    pub fn letters<'a>(&self, step: &'a Step) -> &'a [char] {
        let all = &step.domain.letters[..];
        step.demands.letter_count.as_ref().map_or(all, |count| self.current.first_of(all, count))
    }

    /// What tells one value of a field from another.
    #[inline]
    pub fn identity(&self, model: &Model, field: FieldId) -> i64 {
        if model.shape[field].kind.has_text() {
            hash(&self.texts[field.0])
        } else {
            self.current.fields[field.0]
        }
    }
}

/// Blames the first stated rule among a step's forks, sides and bounds.
pub fn no_room(step: &Step) -> Stuck {
    let forks = step.demands.forks.iter().map(|fork| fork.origin);
    let sides = step.demands.sides.iter().map(|side| side.origin);
    let mut origins = forks.chain(sides).chain(step.bounds.iter().map(|bound| bound.origin));
    Stuck::Rejected(
        origins.find(|origin| matches!(origin, Origin::Rule(_))).unwrap_or(Origin::Shape),
    )
}
