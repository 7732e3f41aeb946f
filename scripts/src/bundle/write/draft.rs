//! Puts a file together: the solution, then the crates, then their notices.

use super::printer::{Mark, Printer, Spacing};
use super::solution::{self, FASTOUT};
use super::{library, licence};
use crate::bundle::code::graph::{Id, ROOT};
use crate::bundle::findings::{Finding, Squeeze};
use crate::bundle::keep::reach::Reachable;
use crate::bundle::keep::roots;
use crate::bundle::read::load::{Crate, Sources};
use crate::bundle::refusal::{Cost, Hindrance, Refusal};
use crate::bundle::snippet;
use crate::workspace::judges::Takes;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

/// How many of a crate's parts are named among the costs.
const PARTS_NAMED: usize = 4;

/// A bundle's text, before it is proven.
pub struct Draft<'a> {
    pub sources: &'a Sources<'a>,
    pub takes: Takes,
    pub crates: Vec<&'a Crate<'a>>,
    pub text: String,
    pub squeeze: Squeeze,
    /// Where each unit of the crates ended up.
    pub extents: Vec<(Id, Range<usize>)>,
    solution_size: usize,
    marks: Vec<Mark>,
}

/// What is kept of the sources.
pub struct Selection<'a> {
    pub sources: &'a Sources<'a>,
    pub takes: Takes,
    pub reach: Reachable,
}

impl<'a> Selection<'a> {
    pub fn new(sources: &'a Sources, takes: Takes, unused: &HashSet<Id>) -> Result<Self, Refusal> {
        let roots = match takes {
            Takes::Program | Takes::NoRust => roots::of_program(sources),
            Takes::Snippet => {
                snippet::roots(sources).map_err(|why| Refusal::Unusable(why.to_string()))?
            }
        };
        Ok(Selection { sources, takes, reach: Reachable::new(&sources.graph, &roots, unused) })
    }

    /// None if all of those are known to be unused already.
    pub fn without(&self, unused: HashSet<Id>) -> Result<Option<Self>, Refusal> {
        if unused.is_subset(&self.reach.unused) {
            return Ok(None);
        }
        Selection::new(self.sources, self.takes, &(&unused | &self.reach.unused)).map(Some)
    }

    pub fn crates(&self) -> Vec<&'a Crate<'a>> {
        self.sources.crates.iter().filter(|krate| self.reach.keeps(krate.module)).collect()
    }

    /// Refuses, naming it, anything that is kept and cannot be inlined.
    pub fn check_inlinable(&self) -> Result<(), Refusal> {
        let (sources, reach) = (self.sources, &self.reach);
        let refuse = |module: Id, hindrance: Hindrance| {
            let package = sources.crate_at(module).map(|krate| krate.package.name.clone());
            Err(Refusal::NotInlinable { package, hindrance })
        };
        for krate in self.crates() {
            if let Some(hindrance) = &krate.hindrance {
                return refuse(krate.module, hindrance.clone());
            }
        }
        let proc_macros = reach.proc_macros.iter().filter(|&&id| reach.graph[id].name != FASTOUT);
        if let Some(unit) = proc_macros.min().map(|&id| &reach.graph[id]) {
            return refuse(unit.krate, Hindrance::ProcMacro(unit.name.clone()));
        }
        let Some((module, name)) = reach.machine_readers.iter().min() else { return Ok(()) };
        if sources.crate_at(*module).is_some_and(|krate| krate.package.has_build_script()) {
            return refuse(*module, Hindrance::GeneratedCode);
        }
        refuse(*module, Hindrance::ReadsTheMachine(name.clone()))
    }

    /// The most readable draft within `limit` that gives up no more than `most`; else the smallest.
    pub fn fitted(&self, limit: usize, most: Squeeze) -> Draft<'a> {
        let mut draft = self.draft(Squeeze::None);
        for squeeze in [Squeeze::PublishedCompacted, Squeeze::OwnUncommented, Squeeze::OwnCompacted]
        {
            if draft.text.len() > limit && squeeze <= most {
                draft = self.draft(squeeze);
            }
        }
        draft
    }

    pub fn draft(&self, squeeze: Squeeze) -> Draft<'a> {
        let Selection { sources, takes, .. } = *self;
        let mut printer = Printer::default();
        solution::write(sources, &self.reach, takes, &mut printer);
        let solution_size = printer.text.len();
        let crates = self.crates();
        let notices = licence::notices(&crates, sources, takes);
        if !crates.is_empty() && takes == Takes::Program {
            let more = if notices.is_empty() { "" } else { " Notices are at the end." };
            printer.write(&format!("\n// What the code above uses of its crates.{more}\n"));
        }
        for krate in &crates {
            printer.spacing = spacing(krate, squeeze);
            printer.krate = krate.module;
            printer.write("\n#[allow(warnings, unused)]\n");
            library::write(&self.reach, krate.module, &mut printer);
            printer.write("\n");
        }
        printer.write(&renamings(sources, &printer.text));
        printer.write(&notices);
        let Printer { text, marks, extents, .. } = printer;
        Draft { sources, takes, crates, text, squeeze, extents, solution_size, marks }
    }
}

fn spacing(krate: &Crate, squeeze: Squeeze) -> Spacing {
    match squeeze {
        Squeeze::None if krate.package.is_published() => Spacing::Uncommented,
        _ if krate.package.is_published() => Spacing::Compact,
        Squeeze::None | Squeeze::PublishedCompacted => Spacing::AsWritten,
        Squeeze::OwnUncommented => Spacing::Uncommented,
        Squeeze::OwnCompacted => Spacing::Compact,
    }
}

/// The judge knows its crates by their own names, and a manifest may have given them others.
fn renamings(sources: &Sources, text: &str) -> String {
    let renamed = sources.provided.iter().filter_map(|&(name, package)| {
        let real = &package.library()?.name;
        (real != name && text.contains(name)).then(|| format!("\nextern crate {real} as {name};\n"))
    });
    renamed.collect()
}

impl Draft<'_> {
    /// The file that the judge compiles.
    pub fn framed(&self) -> String {
        if self.takes == Takes::Snippet { snippet::framed(&self.text) } else { self.text.clone() }
    }

    /// The crate that the byte at `at` came from, and its offset in that crate's source.
    pub fn source_of(&self, at: usize) -> Option<(Id, usize)> {
        let mark = self.marks[..self.marks.partition_point(|mark| mark.at <= at)].last()?;
        Some((mark.krate, mark.offset))
    }

    /// Whether the byte at `at` came from the solution or from a library of the user's.
    pub fn is_the_user_s(&self, at: usize) -> bool {
        self.source_of(at).is_some_and(|(krate, _)| self.sources.is_own(krate))
    }

    /// As `PATH:LINE`. None in the frame that follows a snippet.
    pub fn place(&self, at: usize) -> Option<String> {
        if at >= self.text.len() {
            return None;
        }
        let (krate, offset) = self.source_of(at)?;
        let krate = self.sources.crate_at(krate);
        let (path, line) =
            krate.map_or(&self.sources.solution, |krate| &krate.source).origin(offset)?;
        // A published crate's files are shown from its own folder on.
        let published = krate.map(|krate| krate.package).filter(|package| package.is_published());
        let root = published.and_then(|package| package.manifest_path.ancestors().nth(2));
        let root = root.unwrap_or(&self.sources.root);
        Some(format!("{}:{line}", path.strip_prefix(root).unwrap_or(path).display()))
    }

    /// What was found at offsets of the text, at the lines that those came from.
    pub fn placed<T>(&self, found: Vec<(T, usize)>) -> Vec<Finding<T>> {
        let placed = |(what, at)| Some(Finding { what, place: self.place(at)? });
        found.into_iter().filter_map(placed).collect()
    }

    /// The solution's and each crate's, largest first.
    pub fn costs(&self) -> Vec<Cost> {
        let graph = &self.sources.graph;
        let largest_in = |module: Id| {
            let inside = self.extents.iter().filter(|extent| graph[extent.0].parent == module);
            let named = inside.filter(|extent| !graph[extent.0].name.is_empty());
            let mut parts: Vec<_> = named.map(|(id, extent)| (*id, extent.len())).collect();
            parts.sort_by_key(|part| Reverse(part.1));
            parts
        };
        let mut costs = vec![Cost { bytes: self.solution_size, krate: None, parts: Vec::new() }];
        for (krate, bytes) in largest_in(ROOT) {
            let parts = largest_in(krate).into_iter().take(PARTS_NAMED);
            let parts = parts.map(|(id, bytes)| (graph[id].name.clone(), bytes)).collect();
            costs.push(Cost { bytes, krate: Some(graph[krate].name.clone()), parts });
        }
        costs.sort_by_key(|cost| Reverse(cost.bytes));
        costs
    }
}
