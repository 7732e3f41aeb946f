//! Whether directed edges have a cycle, and where they lead.

/// The vertices from 0, each with the heads of its edges.
pub struct Adjacency {
    /// Where each vertex's heads start, and then where the last one's end.
    starts: Vec<u32>,
    heads: Vec<u32>,
}

impl Adjacency {
    pub fn new(vertices: usize, edges: &[(u32, u32)]) -> Adjacency {
        let mut starts = vec![0; vertices + 1];
        for &(tail, _) in edges {
            starts[tail as usize] += 1;
        }
        for vertex in 0..vertices {
            starts[vertex + 1] += starts[vertex];
        }
        let mut heads = vec![0; edges.len()];
        for &(tail, head) in edges.iter().rev() {
            starts[tail as usize] -= 1;
            heads[starts[tail as usize] as usize] = head;
        }
        Adjacency { starts, heads }
    }

    fn heads_of(&self, vertex: u32) -> &[u32] {
        &self.heads
            [self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    /// The vertices that can be reached from one, nearest first.
    pub fn reached_from(&self, start: u32) -> Vec<u32> {
        let (mut order, mut is_reached) =
            (vec![start; self.starts.len()], vec![false; self.starts.len()]);
        is_reached[start as usize] = true;
        let (mut next, mut found) = (0, 1);
        while next < found {
            for &head in self.heads_of(order[next]) {
                // With no branch on what is read, many reads from memory overlap.
                order[found] = head;
                found += usize::from(!std::mem::replace(&mut is_reached[head as usize], true));
            }
            next += 1;
        }
        order.truncate(found);
        order
    }

    /// Peels off the vertices that nothing leads to, until none or a cycle is left.
    pub fn has_cycle(&self) -> bool {
        let mut entries = vec![0_u32; self.starts.len() - 1];
        self.heads.iter().for_each(|&head| entries[head as usize] += 1);
        let mut free: Vec<_> =
            (0..entries.len() as u32).filter(|&vertex| entries[vertex as usize] == 0).collect();
        let mut next = 0;
        while let Some(&vertex) = free.get(next) {
            next += 1;
            for &head in self.heads_of(vertex) {
                entries[head as usize] -= 1;
                if entries[head as usize] == 0 {
                    free.push(head);
                }
            }
        }
        free.len() < entries.len()
    }
}

/// Numbers any vertices from 0, with no more numbers than there are ends.
pub struct Numbering {
    least: i64,
    /// Sorted. Empty where the vertices lie so close together that each is its distance from the least.
    labels: Vec<i64>,
    pub count: usize,
}

impl Numbering {
    pub fn of(lists: &[&[i64]]) -> Numbering {
        let (mut least, mut most, mut mentions) = (i64::MAX, i64::MIN, 0);
        for &vertex in lists.iter().copied().flatten() {
            (least, most, mentions) = (least.min(vertex), most.max(vertex), mentions + 1);
        }
        if least <= most && most.abs_diff(least) < 4 * mentions {
            return Numbering { least, labels: Vec::new(), count: (most - least) as usize + 1 };
        }
        let mut labels = lists.concat();
        labels.sort_unstable();
        labels.dedup();
        Numbering { least, count: labels.len(), labels }
    }

    pub fn number(&self, vertex: i64) -> u32 {
        if self.labels.is_empty() {
            (vertex - self.least) as u32
        } else {
            self.labels.partition_point(|&label| label < vertex) as u32
        }
    }

    /// `ends` holds a tail and a head for each edge.
    pub fn adjacency(&self, ends: &[i64]) -> Adjacency {
        let edge = |ends: &[i64]| (self.number(ends[0]), self.number(ends[1]));
        Adjacency::new(self.count, &ends.chunks(2).map(edge).collect::<Vec<_>>())
    }
}

/// One of the `goals` that no path leads to.
pub fn unreached(ends: &[i64], from: i64, goals: &[i64]) -> Option<i64> {
    let numbering = Numbering::of(&[ends, goals, &[from]]);
    let mut is_reached = vec![false; numbering.count];
    for vertex in numbering.adjacency(ends).reached_from(numbering.number(from)) {
        is_reached[vertex as usize] = true;
    }
    goals.iter().copied().find(|&goal| !is_reached[numbering.number(goal) as usize])
}
