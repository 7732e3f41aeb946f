//! Makes a shape of the nodes. All that follows a query's type in its turn is laid out once for
//! each kind, so it does not matter how the code spreads its `if`s and `match`es.

use super::nodes::{Amount, Followed, Node, Obstacle, Read, Slot, Words};
use crate::input::model::{BlockId, Expr, FieldId, Formula, Item, ROOT, Repeat, Shape, Var};
use crate::input::parse::{MOST_DEPTH, MOST_FIELDS};

pub struct Lowered<'a> {
    pub shape: Shape,
    /// Each kind of query, with the read that is its type.
    arms: Vec<(BlockId, usize)>,
    pub obstacle: Option<Obstacle>,
    reads: &'a [Read],
    others: Words,
    /// By read, the field that it became last.
    fields: Vec<Option<FieldId>>,
    /// The number of each list so far, and the block that it became.
    lists: Vec<(usize, BlockId)>,
}

/// `others` are the words that only a `_` or an `else` takes, each with the read of its query's type.
pub fn lower(Followed { reads, nodes, .. }: &Followed, others: Words) -> Lowered<'_> {
    let (shape, arms, obstacle, lists) = Default::default();
    let fields = vec![None; reads.len()];
    let mut lowered = Lowered { shape, arms, obstacle, reads, others, fields, lists };
    lowered.obstacle = lowered.block(ROOT, nodes).err();
    lowered
}

impl Lowered<'_> {
    /// The kinds of query whose type is this read.
    pub fn arms_of(&self, tag: usize) -> impl Iterator<Item = BlockId> {
        self.arms.iter().filter(move |(_, read)| *read == tag).map(|(arm, _)| *arm)
    }

    fn block(&mut self, block: BlockId, nodes: &[Node]) -> Result<(), Obstacle> {
        for (at, node) in nodes.iter().enumerate() {
            match node {
                Node::Read(read) if is_type(*read, &nodes[at + 1..]) => {
                    return self.queries(block, *read, &nodes[at + 1..]);
                }
                Node::Read(read) => self.field(block, *read)?,
                Node::List { number, count, body } => {
                    let count = self.formula(count);
                    let count = count.ok_or(Obstacle::new("a query's type is a length too"))?;
                    let list = self.add_block(block, Repeat::Times(count))?;
                    self.lists.push((*number, list));
                    self.block(list, body)?;
                }
                Node::Until { words, body } => {
                    let list = self.add_block(block, Repeat::Until(words.clone()))?;
                    self.block(list, body)?;
                }
                Node::Choice { line, .. } if node.reads() => {
                    let cause = "input is read under a condition on a value from outside its loop";
                    return Err(Obstacle::at(*line, cause));
                }
                Node::LineEnd => self.end_line(block),
                _ => {}
            }
        }
        Ok(())
    }

    fn formula(&self, amount: &Amount) -> Option<Formula> {
        amount.replaced(&mut |slot| match *slot {
            Slot::Read(read) => self.fields[read].map(Formula::from),
            Slot::Turn(number) => {
                let (_, list) = self.lists.iter().rfind(|(known, _)| *known == number)?;
                Some(Expr::Var(Var::Position(*list)))
            }
        })
    }

    fn end_line(&mut self, block: BlockId) {
        let is_open = match self.shape[block].items.last() {
            Some(last) => *last != Item::LineEnd,
            None => matches!(self.shape[block].repeat, Repeat::When(_)),
        };
        if is_open {
            self.shape.add_item(block, Item::LineEnd);
        }
    }

    fn field(&mut self, block: BlockId, read: usize) -> Result<(), Obstacle> {
        let Read { name, rust_type, kind } = &self.reads[read];
        let shape = &mut self.shape;
        if shape.fields.len() == MOST_FIELDS {
            return Err(Obstacle::new(format!("it reads in more than {MOST_FIELDS} places")));
        }
        let mut base = name.trim_start_matches('_').to_owned();
        if !base.starts_with(char::is_alphabetic) {
            base.insert_str(0, "unused");
        }
        let is_apart = |other: BlockId| !shape.holds(other, block) && !shape.holds(block, other);
        let is_free =
            |name: &String| shape.named(name).iter().all(|&other| is_apart(shape[other].block));
        let numbered = (2..).map(|number| format!("{base}_{number}"));
        let name =
            [base.clone()].into_iter().chain(numbered).find(is_free).expect("they never end");
        let field = shape.add_field(block, &name, *kind);
        shape.fields[field.0].rust_type = Some(rust_type.clone());
        self.fields[read] = Some(field);
        Ok(())
    }

    fn add_block(&mut self, parent: BlockId, repeat: Repeat) -> Result<BlockId, Obstacle> {
        if self.shape.outwards(parent).count() > MOST_DEPTH || self.shape.blocks.len() > MOST_FIELDS
        {
            return Err(Obstacle::new("its lists are too many, or nest too deep"));
        }
        Ok(self.shape.add_block(parent, repeat))
    }

    fn queries(&mut self, block: BlockId, tag: usize, rest: &[Node]) -> Result<(), Obstacle> {
        let others = self.others.iter().filter(|(read, _)| *read == tag);
        // Words first, then numbers in their order.
        let mut words: Vec<String> = Vec::new();
        for word in named_words(tag, rest).iter().chain(others.map(|(_, word)| word)) {
            let number = word.parse::<i64>().ok();
            if !words.contains(word) {
                let at = words.partition_point(|earlier| earlier.parse().ok() <= number);
                words.insert(at, word.clone());
            }
        }
        for word in words {
            let mut nodes = Vec::new();
            if chosen(rest, tag, &word, &mut nodes).is_none() {
                continue;
            }
            let arm = self.add_block(block, Repeat::When(word))?;
            self.arms.push((arm, tag));
            // The type is read by an `input!` of its own, but shares its line with the rest.
            let first = nodes.iter().position(Node::reads).unwrap_or(nodes.len());
            nodes.push(Node::LineEnd);
            self.block(arm, &nodes[first..])?;
        }
        Ok(())
    }
}

/// Whether what is read next depends on the word that this read gave.
fn is_type(read: usize, rest: &[Node]) -> bool {
    fn counts(read: usize, node: &Node) -> bool {
        matches!(node, Node::List { count, .. } if count.mentions(&Slot::Read(read)))
            || node.children().any(|child| counts(read, child))
    }
    let is_a_length = || rest.iter().any(|node| counts(read, node));
    for (at, node) in rest.iter().enumerate() {
        if matches!(node, Node::Choice { tag, .. } if *tag == read) {
            let skips = node.children().any(|child| matches!(child, Node::Skip));
            if node.reads() || skips && rest[at + 1..].iter().any(Node::reads) && !is_a_length() {
                return true;
            }
        }
    }
    false
}

/// The words that the code compares a type with, in order.
pub fn named_words(read: usize, nodes: &[Node]) -> Vec<String> {
    let (mut words, mut waiting) = (Vec::new(), Vec::from_iter(nodes.iter().rev()));
    while let Some(node) = waiting.pop() {
        if let Node::Choice { tag, arms, .. } = node
            && *tag == read
        {
            for (word, _) in arms {
                if !words.contains(word) {
                    words.push(word.clone());
                }
            }
        }
        waiting.extend(node.children());
    }
    words
}

/// Adds the nodes that run when the type is `word`. Says whether the turn goes on after them,
/// unless the code panics on that word.
fn chosen(nodes: &[Node], read: usize, word: &str, into: &mut Vec<Node>) -> Option<bool> {
    for node in nodes {
        match node {
            Node::Choice { tag, arms, other, .. } if *tag == read => {
                let named = arms.iter().find(|(known, _)| known == word);
                let arm = named.map(|(_, body)| body).or(other.as_ref())?;
                if !chosen(arm, read, word, into)? {
                    return Some(false);
                }
            }
            Node::Skip => return Some(false),
            _ => into.push(node.clone()),
        }
    }
    Some(true)
}
