//! Puts a bundle together: the solution, then the crates, then their notices.

use super::library::Writer;
use super::licence;
use super::solution::{self, FASTOUT, Shape};
use crate::bundle::code::graph::{Graph, Id, Kind, ROOT};
use crate::bundle::keep::reach::Reach;
use crate::bundle::read::load::{Crate, Sources};
use crate::bundle::refusal::Refusal;
use crate::bundle::snippet;
use crate::units::grouped;
use crate::workspace::judges;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

pub struct Bundle {
    pub text: String,
    /// The crates' methods that could be left out, and where they are.
    pub methods: Vec<(Id, Range<usize>)>,
    /// The bytes of each part, largest first, in words.
    pub costs: String,
}

/// Refuses, naming it, anything reached that cannot be inlined.
pub fn assemble(sources: &Sources, shape: Shape, banned: &HashSet<Id>) -> Result<Bundle, Refusal> {
    let roots = match shape {
        Shape::Program => solution::roots(sources),
        Shape::Snippet => snippet::roots(sources).map_err(|why| Refusal::new(why.to_string()))?,
    };
    let reach = Reach::new(&sources.graph, &roots, banned);
    let crates: Vec<_> =
        sources.crates.iter().filter(|krate| reach.kept.contains(&krate.module)).collect();
    if let Some(obstacle) = obstacle(sources, &reach, &crates) {
        return Err(Refusal::new(obstacle));
    }
    let text = solution::write(sources, &reach, shape);
    let own_size = text.len();
    let mut writer = Writer { reach: &reach, text, places: Vec::new() };
    if !crates.is_empty() {
        writer.text += match shape {
            Shape::Program => {
                "\n// What the code above uses of its crates. Licences are at the end.\n"
            }
            Shape::Snippet => "\n",
        };
        for krate in &crates {
            writer.text += "#[allow(warnings,unused)]";
            writer.write(krate.module);
        }
        let mut packages: Vec<_> = crates.iter().map(|krate| krate.package).collect();
        packages.retain(|package| shape == Shape::Program || package.is_published());
        writer.text += &licence::notices(&packages);
    }
    let Writer { text, mut places, .. } = writer;
    let costs = costs(&reach.graph, own_size, &places);
    places.retain(|place| matches!(reach.graph[place.0].kind, Kind::Member { optional: true }));
    Ok(Bundle { text, methods: places, costs })
}

fn obstacle(sources: &Sources, reach: &Reach, kept: &[&Crate]) -> Option<String> {
    let owner = |module: Id| {
        let krate = sources.crates.iter().find(|krate| krate.module == module);
        krate.map_or("the solution", |krate| &krate.package.name)
    };
    let mut proc_macros = reach.proc_macros.iter().map(|&id| &reach.graph[id]);
    if let Some((krate, why)) =
        kept.iter().find_map(|krate| Some((krate, krate.obstacle.as_ref()?)))
    {
        let advice =
            format!("if the judge has the crate that you use, list it in {}", judges::FILE);
        Some(format!("the crate {} cannot be inlined: {why}\n{advice}", krate.package.name))
    } else if let Some(unit) = proc_macros.find(|unit| unit.name != FASTOUT) {
        let what = format!("`{}` is a proc macro of {}", unit.name, owner(unit.krate));
        Some(format!("{what}, and cannot be inlined; write out what it does"))
    } else {
        let (krate, name) = reach.environmental.first()?;
        Some(format!("{} uses `{name}!`, which would find nothing on the judge", owner(*krate)))
    }
}

/// A line each for the user's code and the largest crates, with their largest parts.
fn costs(graph: &Graph, own_size: usize, places: &[(Id, Range<usize>)]) -> String {
    let largest_in = |module: Id| {
        let inside = places.iter().map(|(id, place)| (place.len(), *id));
        let named =
            inside.filter(|&(_, id)| graph[id].parent == module && !graph[id].name.is_empty());
        let mut parts: Vec<_> = named.collect();
        parts.sort_by_key(|&(size, _)| Reverse(size));
        parts.into_iter().take(4)
    };
    let mut costs = vec![(own_size, "your code".to_owned())];
    for (size, krate) in largest_in(ROOT) {
        let parts =
            largest_in(krate).map(|(size, id)| format!("{} {}", graph[id].name, grouped(size)));
        costs.push((size, format!("{} ({})", graph[krate].name, Vec::from_iter(parts).join(", "))));
    }
    costs.sort_by_key(|&(size, _)| Reverse(size));
    costs.iter().map(|(size, what)| format!("{:>9}  {what}\n", grouped(*size))).collect()
}
