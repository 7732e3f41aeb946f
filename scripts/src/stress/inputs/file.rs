//! `gen.rs`: written from the model and kept in step with it, until the user edits it.

use crate::input::code::generator_code;
use crate::workspace::model::{Drawable, ShapeSource};
use crate::workspace::problem::{Problem, Role, Source};
use crate::workspace::templates::Template;
use crate::workspace::unedited::{has_unbroken_seal, sealed};
use crate::workspace::{Workspace, files, manifest, saves};
use anyhow::Result;

const HEADING: &str = "//! Written by `just stress`, and kept in step with the header and the solution until you edit it.
//! Add here what no rule can say: once edited, it makes the inputs and is never touched again.";

/// Whether there is a generator that is neither as it was written nor the untouched template.
pub fn is_hand_written(workspace: &Workspace, problem: &Problem) -> Result<bool> {
    let Some(source) = problem.companion(Role::Generator) else { return Ok(false) };
    if !source.is_rust() {
        return Ok(true);
    }
    let code = workspace.read(&source.path)?;
    let template = Template::For(Role::Generator);
    let is_template = code.contains("todo!") && template.is_untouched_in(workspace, source)?;
    Ok(!has_unbroken_seal(&code) && !is_template)
}

/// Says whether the file changed. Call it only if the file is not hand-written.
pub fn write(workspace: &Workspace, problem: &Problem, drawable: &Drawable) -> Result<bool> {
    let Drawable { model, plan, from, obstacle, .. } = drawable;
    let has_nothing_to_draw = model.shape.fields.is_empty() || *from == ShapeSource::Signature;
    let code = if obstacle.is_some() && has_nothing_to_draw {
        Template::For(Role::Generator).text(workspace)?
    } else {
        let unfinished = obstacle.as_ref().map(ToString::to_string);
        sealed(&format!("{HEADING}\n\n{}\n", generator_code(model, plan, unfinished.as_deref())))
    };
    let (root, path) = (&workspace.root, Source::with_role(&problem.name, Role::Generator).path);
    if problem.companion(Role::Generator).is_none() {
        saves::write_unnoticed(root, &path, || workspace.create(&path, code.as_bytes()))?;
        manifest::update(root)?;
    } else if workspace.read(&path)?.lines().eq(code.lines()) {
        return Ok(false);
    } else {
        saves::write_unnoticed(root, &path, || files::replace(&root.join(&path), code.as_bytes()))?;
    }
    Ok(true)
}
