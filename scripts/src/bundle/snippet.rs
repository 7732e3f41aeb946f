//! What is particular to LeetCode, which takes a snippet and compiles it in a frame of its own.
//!
//! A solution has either the marker lines, or a bare `impl Solution` beside a `main` of its own.

use super::code::graph::{Form, Id, ROOT};
use super::read::load::Sources;
use crate::input::leetcode::marked::{BEGIN, END, Marked};
use crate::input::leetcode::members;
use crate::workspace::templates::{LEETCODE_FOLDER, LEETCODE_MODULE};
use anyhow::{Result, ensure};
use quote::ToTokens;
use std::ops::Range;
use std::path::Path;

const SOLUTION: &str = "Solution";

const PATH_FROM_A_COMPANION: &str = "#[path = \"../leetcode/mod.rs\"]";

/// The structs that LeetCode's own file defines, with their fields.
const FRAME: [(&str, &str); 3] =
    [(SOLUTION, ""), ("ListNode", "val next"), ("TreeNode", "val left right")];

/// What `unwrapped` puts around the site's code. The last is an item, since a design problem's
/// stub ends in a doc comment.
const START: &str = "/* The site's code starts here. */";
const STOP: &str = "const THE_SITES_CODE_STOPS_HERE: () = ();";

/// As in `leetcode::solution!`, which inlined crates' macros could not be exported from.
const PRINTS_APART: &str = "macro_rules! print { ($($t:tt)*) => { eprint!($($t)*) } }
macro_rules! println { ($($t:tt)*) => { eprintln!($($t)*) } }
";

/// A marked solution as plain items, on the same lines, less its header and all that is ours.
/// Any other stays as it is.
pub fn unwrapped(source: String) -> String {
    let Some(Marked { call, inside, code }) = Marked::find(&source) else { return source };
    let outside = |part: Range<usize>| {
        let is_ours = |line: &str| {
            [LEETCODE_MODULE, PATH_FROM_A_COMPANION].contains(&line.trim())
                || line.starts_with("//")
        };
        let kept = |line| if is_ours(line) { "" } else { line };
        source[part].split('\n').map(kept).collect::<Vec<_>>().join("\n")
    };
    let unmarked = |part: Range<usize>| outside(part).replace(BEGIN, "").replace(END, "");
    let (before, after) = (outside(0..call.start), outside(call.end..source.len()));
    let (above, below) = (unmarked(inside.start..code.start), unmarked(code.end..inside.end));
    format!("{before}{above}{START}{}{STOP}{below}{after}", &source[code])
}

/// The user's own text in a snippet, less what `unwrapped` left in it.
pub fn tidied(text: String) -> String {
    let (before, rest) = text.split_once(START).unwrap_or(("", &text));
    let (code, after) = rest.split_once(STOP).unwrap_or((rest, ""));
    let parts = [before, code, after].map(str::trim).into_iter().filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join("\n\n") + "\n"
}

/// Where the site's code is in the solution's text, if it has the marker lines.
fn site_code(sources: &Sources) -> Option<Range<usize>> {
    let text = &sources.solution.text;
    Some(text.find(START)?..text.rfind(STOP)? + STOP.len())
}

/// The file that the judge compiles, as far as it is known. It has the node types only for the
/// problems that need them, so a solution's own may take their place.
pub fn framed(snippet: &str) -> String {
    let types = include_str!("../../leetcode/site.rs");
    format!("{snippet}use site::*;\nmod site {{\n{types}}}\nfn main() {{}}\n")
}

/// The snippet itself as a program that runs the cases, if the solution has the marker lines.
pub fn with_main(snippet: &str, sources: &Sources, root: &Path) -> Option<String> {
    let code = &sources.solution.text[site_code(sources)?];
    let module = root.join(LEETCODE_FOLDER).join("mod.rs");
    Some(format!(
        "#[path = {:?}]\n{LEETCODE_MODULE}\n{PRINTS_APART}{snippet}use leetcode::site::*;\n\
         leetcode::scan::main! {{\n{code}\n}}\n",
        module.to_string_lossy()
    ))
}

/// The units that the site calls. An error is shown as the reason why there is no file.
pub fn roots(sources: &Sources) -> Result<Vec<Id>> {
    let graph = &sources.graph;
    if let Some(code) = site_code(sources) {
        let is_marked = |&id: &Id| {
            let written = if graph.import(id).is_some() { graph[id].parent } else { id };
            let Some(Range { start, .. }) = graph[written].range else { return false };
            graph[id].krate == ROOT && code.contains(&start) && !sources.solution.is_inlined(start)
        };
        return Ok((0..graph.units.len()).filter(is_marked).collect());
    }
    let is_solution = |id: Id| match &graph[id].form {
        Form::Impl { header, .. } => header.last().is_some_and(|path| path[..] == [SOLUTION]),
        _ => false,
    };
    let is_root =
        |&id: &Id| graph[id].krate == ROOT && (is_solution(id) || is_solution(graph[id].parent));
    let roots: Vec<_> = (0..graph.units.len()).filter(is_root).collect();
    ensure!(
        !roots.is_empty(),
        "it has no `impl Solution`; for a design problem, paste your code into a problem from \
         `just new NAME --judge leetcode`"
    );
    Ok(roots)
}

/// Whether a unit stands in for one of LeetCode's own types, or for that type's `new`.
pub fn is_in_frame(sources: &Sources, id: Id) -> bool {
    let (graph, unit) = (&sources.graph, &sources.graph[id]);
    let name = match &graph[unit.parent].form {
        Form::Impl { header, of_trait: false } if unit.name == "new" => match header.first() {
            Some(path) if path[0] != SOLUTION => &path[0],
            _ => return false,
        },
        _ if unit.parent == ROOT => &unit.name,
        _ => return false,
    };
    let is_theirs = |item: &syn::Item| {
        let syn::Item::Struct(declared) = item else { return false };
        let fields: Vec<_> =
            declared.fields.iter().map(|field| field.ident.to_token_stream().to_string()).collect();
        declared.ident == name && FRAME.contains(&(name, &fields.join(" ")))
    };
    // A design problem's `Solution` has a `new`. Between the markers, a node type is the user's.
    let is_designed =
        || members(&sources.syntax.items, SOLUTION).iter().any(|member| member.sig.ident == "new");
    let may_be_theirs = site_code(sources).is_none() || unit.name == SOLUTION && !is_designed();
    unit.scope == ROOT && sources.syntax.items.iter().any(is_theirs) && may_be_theirs
}
