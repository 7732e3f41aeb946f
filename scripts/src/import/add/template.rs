//! Puts a new `main` into a template, and keeps whatever else the user has added to it.

const OPENING: &str = "fn main() {\n";
const PLAIN_IMPORT: &str = "use proconio::input;\n";

/// `program` is its imports and a `main`. `None` if the template's `main` does more than stand in:
/// one that starts a thread, say.
pub fn with_main(template: &str, program: &str) -> Option<String> {
    let has_crlf = template.contains("\r\n");
    let template = format!("{}\n", template.replace("\r\n", "\n").trim_end());
    let (before, rest) = template.split_once(OPENING.trim_end())?;
    let (body, after) =
        rest.strip_prefix("}\n").map(|after| ("", after)).or_else(|| rest.split_once("\n}\n"))?;
    let first =
        body.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//"));
    if !first.is_none_or(|line| {
        ["input!", "proconio::input!", "todo!"].iter().any(|start| line.starts_with(start))
    }) {
        return None;
    }
    let (imports, new_body) = program.split_once(OPENING)?;
    let imports = format!("{}\n", imports.trim_end());
    let code = match before.matches("proconio").count() {
        1 if before.contains(PLAIN_IMPORT) => {
            format!("{}{OPENING}{new_body}{after}", before.replace(PLAIN_IMPORT, &imports))
        }
        // Inside `main` they cannot clash with the template's own.
        _ => {
            let inner: String = imports.lines().map(|line| format!("    {line}\n")).collect();
            format!("{before}{OPENING}{inner}{new_body}{after}")
        }
    };
    Some(if has_crlf { code.replace('\n', "\r\n") } else { code })
}
