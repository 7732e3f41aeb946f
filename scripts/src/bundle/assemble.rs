//! Puts a bundle together: the solution, then the crates, then their notices.

use super::graph::{Id, Kind, ROOT};
use super::library::Writer;
use super::licence;
use super::load::Program;
use super::reach::Reach;
use super::solution::{self, FASTOUT, Shape};
use crate::units::grouped;
use crate::workspace::judges;
use anyhow::{Result, bail, ensure};
use std::collections::HashSet;
use std::ops::Range;

pub struct Bundle {
    pub text: String,
    /// The crates' methods that could be left out, and where they are.
    pub methods: Vec<(Id, Range<usize>)>,
    /// The bytes of each part, largest first, in words.
    pub costs: String,
}

/// Fails, naming it, on anything reached that cannot be inlined.
pub fn assemble(program: &Program, shape: Shape, banned: &HashSet<Id>) -> Result<Bundle> {
    let roots = solution::roots(program, shape);
    ensure!(
        shape == Shape::Program || !roots.is_empty(),
        "it has no `impl Solution`; for a design problem, paste your struct and its impl by hand"
    );
    let reach = Reach::new(&program.graph, &roots, banned);
    let crates: Vec<_> =
        program.crates.iter().filter(|krate| reach.kept.contains(&krate.module)).collect();
    let owner = |module: Id| {
        program
            .crates
            .iter()
            .find(|krate| krate.module == module)
            .map_or("the solution", |krate| &krate.package.name)
    };
    if let Some((krate, obstacle)) =
        crates.iter().find_map(|krate| Some((krate, krate.obstacle.as_ref()?)))
    {
        let name = &krate.package.name;
        bail!(
            "the crate {name} cannot be inlined: {obstacle}\nif the judge has the crate that you use, list it in {}",
            judges::FILE
        );
    }
    if let Some(unit) =
        reach.proc_macros.iter().map(|&id| &reach.graph[id]).find(|unit| unit.name != FASTOUT)
    {
        bail!(
            "`{}` is a proc macro of {}, and cannot be inlined; write out what it does",
            unit.name,
            owner(unit.krate)
        );
    }
    if let Some((krate, name)) = reach.environmental.first() {
        bail!("{} uses `{name}!`, which would find nothing on the judge", owner(*krate));
    }

    let mut writer =
        Writer { reach: &reach, text: solution::write(program, &reach, shape), places: Vec::new() };
    let mut costs = vec![(writer.text.len(), "your code".to_owned())];
    if !crates.is_empty() {
        writer.text += "\n// What the code above uses of its crates. Licences are at the end.\n";
        for krate in &crates {
            writer.text += "#[allow(warnings,unused)]";
            writer.write(krate.module);
        }
        writer.text +=
            &licence::notices(&crates.iter().map(|krate| krate.package).collect::<Vec<_>>());
    }
    let Writer { text, mut places, .. } = writer;
    let graph = &reach.graph;
    for (id, place) in
        places.iter().filter(|place| graph.is_module(place.0) && graph[place.0].parent == ROOT)
    {
        let mut parts: Vec<_> = places
            .iter()
            .filter(|part| graph[part.0].parent == *id && !graph[part.0].name.is_empty())
            .collect();
        parts.sort_by_key(|part| std::cmp::Reverse(part.1.len()));
        let parts: Vec<_> = parts
            .iter()
            .take(4)
            .map(|part| format!("{} {}", graph[part.0].name, grouped(part.1.len())))
            .collect();
        costs.push((place.len(), format!("{} ({})", graph[*id].name, parts.join(", "))));
    }
    costs.sort_by_key(|cost| std::cmp::Reverse(cost.0));
    let costs = costs
        .iter()
        .take(5)
        .map(|(bytes, what)| format!("{:>9}  {what}\n", grouped(*bytes)))
        .collect();
    places.retain(|place| matches!(graph[place.0].kind, Kind::Member { optional: true }));
    Ok(Bundle { text, methods: places, costs })
}
