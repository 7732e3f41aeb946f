//! `gen.rs`: written from the model and kept in step with it, until the user edits it.

use crate::input::code::generator_code;
use crate::workspace::model::{Drawable, ShapeSource};
use crate::workspace::problem::{Problem, Role, Source};
use crate::workspace::templates::Template;
use crate::workspace::{Workspace, files, manifest, saves};
use anyhow::Result;

const HEADING: &str = "//! Written by `just stress`, and kept in step with the header and the solution until you edit it.
//! Add here what no rule can say: once edited, it makes the inputs and is never touched again.";

/// Starts the last line, which goes on with a checksum of all the others.
const SEAL: &str = "// As written: ";

/// Whether there is a `gen.rs` that is neither as it was written nor the untouched template.
pub fn is_hand_written(workspace: &Workspace, problem: &Problem) -> Result<bool> {
    let Some(source) = problem.companion(Role::Generator) else { return Ok(false) };
    let code = workspace.read(&source.path)?.replace("\r\n", "\n");
    let is_as_written = code.rsplit_once(SEAL).is_some_and(|(body, _)| sealed(body) == code);
    let is_template =
        code.contains("todo!") && Template::Generator.is_untouched_in(workspace, source)?;
    Ok(!is_as_written && !is_template)
}

/// Says whether the file changed. Call it only if the file is not hand-written.
pub fn write(workspace: &Workspace, problem: &Problem, drawable: &Drawable) -> Result<bool> {
    let code = match &drawable.obstacle {
        Some(_)
            if drawable.model.shape.fields.is_empty()
                || drawable.from == ShapeSource::Signature =>
        {
            Template::Generator.text(workspace)?
        }
        obstacle => {
            let unfinished = obstacle.as_ref().map(ToString::to_string);
            sealed(&format!(
                "{HEADING}\n\n{}\n",
                generator_code(&drawable.model, &drawable.plan, unfinished.as_deref())
            ))
        }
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

/// The checksum is FNV-1a, since it must be the same in every release.
fn sealed(body: &str) -> String {
    let mix = |sum: u32, byte: u8| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{body}{SEAL}{:08x}\n", body.bytes().fold(0x811c_9dc5, mix))
}
