//! A generator's recorded choices. The generator library's `record.rs` describes their text.

use std::fmt::Write;

#[derive(Clone)]
enum Node {
    /// Zero is the simplest value.
    Pick {
        value: u64,
        max: u64,
    },
    Group(Vec<Node>),
}

#[derive(Clone)]
pub struct Record(Vec<Node>);

/// What becomes of the indices into a list that is cut.
#[derive(Clone, Copy, PartialEq)]
pub enum Indices {
    Stay,
    FollowTheirItems,
}

impl Record {
    pub fn parse(text: &str) -> Option<Record> {
        let (mut outer, mut nodes) = (Vec::new(), Vec::new());
        for word in text.split_ascii_whitespace() {
            match word {
                "(" => outer.push(std::mem::take(&mut nodes)),
                ")" => {
                    let group = std::mem::replace(&mut nodes, outer.pop()?);
                    nodes.push(Node::Group(group));
                }
                _ => {
                    let (value, max) = word.split_once('/')?;
                    nodes.push(Node::Pick { value: value.parse().ok()?, max: max.parse().ok()? });
                }
            }
        }
        Some(Record(nodes))
    }

    /// As it is played back: without the maxima.
    pub fn text(&self) -> String {
        fn write(nodes: &[Node], text: &mut String) {
            for node in nodes {
                match node {
                    Node::Pick { value, .. } => drop(write!(text, " {value}")),
                    Node::Group(nodes) => {
                        *text += " (";
                        write(nodes, text);
                        *text += " )";
                    }
                }
            }
        }
        let mut text = String::new();
        write(&self.0, &mut text);
        text
    }

    /// Each pick's value and maximum, in order.
    pub fn picks(&self) -> Vec<(u64, u64)> {
        let mut picks = Vec::new();
        visit(&mut self.0.clone(), &mut |value, max| picks.push((*value, max)));
        picks
    }

    /// A copy with other values at these positions, which must be in rising order.
    pub fn with(&self, changes: &[(usize, u64)]) -> Record {
        let (mut copy, mut position) = (self.clone(), 0);
        let mut changes = changes.iter().peekable();
        visit(&mut copy.0, &mut |value, _| {
            if let Some((_, new)) = changes.next_if(|(at, _)| *at == position) {
                *value = *new;
            }
            position += 1;
        });
        copy
    }

    /// A copy without `count` nodes that start `gap` after the pick at `position`, in its group.
    pub fn without_after(&self, position: usize, gap: usize, count: usize) -> Option<Record> {
        let mut copy = self.clone();
        remove(&mut copy.0, &mut { position }, gap, count)?.then_some(copy)
    }

    /// `shorter` is this record played back with one length lowered, which cut lists at their
    /// ends. This cuts the same lists from item `start` on instead.
    /// None if no list is long enough.
    pub fn cut_like(&self, shorter: &Record, start: usize, indices: Indices) -> Option<Record> {
        fn cut(nodes: &mut [Node], shorter: &[Node], start: usize, indices: Indices) -> bool {
            let mut any = false;
            for pair in nodes.iter_mut().zip(shorter) {
                match pair {
                    (Node::Pick { value, max }, Node::Pick { max: lower, .. })
                        if indices == Indices::FollowTheirItems
                            && lower < max
                            && *value > start as u64 =>
                    {
                        *value = value.saturating_sub(*max - lower).max(start as u64);
                    }
                    (Node::Group(items), Node::Group(fewer)) => {
                        let lost = items.len().saturating_sub(fewer.len());
                        let is_list = items.iter().all(|item| matches!(item, Node::Group(_)));
                        if lost > 0 && start <= fewer.len() && is_list {
                            items.drain(start..start + lost);
                            any = true;
                        }
                        any |= cut(items, fewer, start, indices);
                    }
                    _ => {}
                }
            }
            any
        }
        let mut copy = self.clone();
        cut(&mut copy.0, &shorter.0, start, indices).then_some(copy)
    }
}

/// `ahead` counts down the picks before the one that is meant. None if that is not among `nodes`.
fn remove(nodes: &mut Vec<Node>, ahead: &mut usize, gap: usize, count: usize) -> Option<bool> {
    for at in 0..nodes.len() {
        match &mut nodes[at] {
            Node::Pick { .. } if *ahead == 0 => {
                let doomed = at + 1 + gap..at + 1 + gap + count;
                return Some(doomed.end <= nodes.len() && nodes.drain(doomed).count() > 0);
            }
            Node::Pick { .. } => *ahead -= 1,
            Node::Group(inner) => {
                if let Some(removed) = remove(inner, ahead, gap, count) {
                    return Some(removed);
                }
            }
        }
    }
    None
}

fn visit(nodes: &mut [Node], see: &mut dyn FnMut(&mut u64, u64)) {
    for node in nodes {
        match node {
            Node::Pick { value, max } => see(value, *max),
            Node::Group(nodes) => visit(nodes, see),
        }
    }
}
