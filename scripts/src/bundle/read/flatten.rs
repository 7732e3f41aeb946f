//! A crate as one text: each `mod NAME;` is given its file's contents, found by rustc's rules.

use crate::bundle::code::lexer::lex;
use crate::bundle::code::token::{Token, inside, outside_brackets, text_at, text_before, word_at};
use crate::text::{line_number, read_source};
use anyhow::{Context, Result, ensure};
use std::ops::Range;
use std::path::{Path, PathBuf};

const DEEPEST: usize = 40;

#[derive(Default)]
pub struct Flat {
    pub text: String,
    /// The parts of `text` that came from other files.
    inlined: Vec<Range<usize>>,
    /// In the order of `text`.
    origins: Vec<FilePart>,
}

/// From `start` on, the text is that of a file, from one of its lines.
struct FilePart {
    start: usize,
    path: PathBuf,
    line: usize,
}

/// Is given each file's path and text, and gives the text to go on with.
pub type Edit<'a> = &'a dyn Fn(&Path, String) -> String;

pub fn flatten(root: &Path, edit: Edit) -> Result<Flat> {
    let folder = root.parent().unwrap_or(root);
    Flattener { edit, depth: 0, base: folder, children: folder }.file(root)
}

impl Flat {
    /// The whole of it as `mod NAME { … }`.
    pub fn into_module(self, name: &str) -> Flat {
        let mut module = Flat { text: format!("mod {name}"), ..Flat::default() };
        module.enclose(self);
        module
    }

    /// Whether an offset lies in a part that came from another file.
    pub fn is_inlined(&self, offset: usize) -> bool {
        self.inlined.iter().any(|part| part.contains(&offset))
    }

    /// The file and the line that an offset came from.
    pub fn origin(&self, offset: usize) -> Option<(&Path, usize)> {
        let origin = self.origins.iter().rfind(|origin| origin.start <= offset)?;
        let lines_on =
            line_number(&self.text.as_bytes()[origin.start..], offset - origin.start) - 1;
        Some((&origin.path, origin.line + lines_on))
    }

    fn copy(&mut self, path: &Path, source: &str, part: Range<usize>) {
        let line = line_number(source.as_bytes(), part.start);
        self.origins.push(FilePart { start: self.text.len(), path: path.into(), line });
        self.text += &source[part];
    }

    fn enclose(&mut self, body: Flat) {
        let start = self.text.len();
        self.text += " {\n";
        let moved = |origin: FilePart| FilePart { start: origin.start + self.text.len(), ..origin };
        self.origins.extend(body.origins.into_iter().map(moved));
        self.text += body.text.trim_end();
        self.text += "\n}";
        self.inlined.push(start..self.text.len());
    }
}

/// Reads the modules that are declared in one place.
#[derive(Clone, Copy)]
struct Flattener<'a> {
    edit: Edit<'a>,
    depth: usize,
    /// `#[path]` is relative to it.
    base: &'a Path,
    /// Where the files of the other modules are looked for.
    children: &'a Path,
}

/// What the attributes before a `mod` say.
#[derive(Default)]
struct Declared {
    path: Option<String>,
    /// It has a `cfg`, so its file need not exist.
    is_conditional: bool,
}

impl Flattener<'_> {
    fn file(self, path: &Path) -> Result<Flat> {
        ensure!(self.depth < DEEPEST, "{} is a module of itself", path.display());
        let source = read_source(path).with_context(|| path.display().to_string())?;
        let source = (self.edit)(path, source);
        let mut bodies = Vec::new();
        if may_declare_a_module(&source) {
            self.find(lex(&source), &mut bodies)?;
        }
        let (mut flat, mut copied) = (Flat::default(), 0);
        for (semicolon, body) in bodies {
            flat.copy(path, &source, copied..semicolon);
            flat.enclose(body);
            copied = semicolon + 1;
        }
        flat.copy(path, &source, copied..source.len());
        Ok(flat)
    }

    /// Collects each declaration's semicolon and contents.
    fn find(self, tokens: &[Token], found: &mut Vec<(usize, Flat)>) -> Result<()> {
        let mut declared = Declared::default();
        for at in outside_brackets(tokens, 0) {
            let follows_mod = at >= 2 && tokens[at - 2].text == "mod";
            let module = if follows_mod { word_at(tokens, at - 1) } else { None };
            match (tokens[at].text.as_bytes(), module) {
                (b"[", _) if text_before(tokens, at) == "#" => declared.note(inside(tokens, at)),
                (b"{", Some(name)) => {
                    let folder = &match &declared.path {
                        Some(path) => self.base.join(path),
                        None => self.children.join(name),
                    };
                    let inner = Flattener { base: folder, children: folder, ..self };
                    inner.find(inside(tokens, at), found)?;
                }
                (b"{", None) => self.find(inside(tokens, at), found)?,
                (b";", Some(name)) => {
                    let body = self.module(name, &declared)?;
                    found.extend(body.map(|body| (tokens[at].start, body)));
                }
                _ => {}
            }
            if matches!(tokens[at].text.as_bytes(), b"{" | b";") {
                declared = Declared::default();
            }
        }
        Ok(())
    }

    fn module(self, name: &str, declared: &Declared) -> Result<Option<Flat>> {
        let folder = self.children.join(name);
        let path = match &declared.path {
            Some(path) => self.base.join(path),
            None if folder.join("mod.rs").exists() => folder.join("mod.rs"),
            None => self.children.join(format!("{name}.rs")),
        };
        if !path.exists() {
            let path = path.display();
            ensure!(declared.is_conditional, "there is no file for `mod {name};` at {path}");
            return Ok(None);
        }
        let base = path.parent().unwrap_or(self.base);
        let children = if declared.path.is_some() { base } else { &folder };
        Flattener { depth: self.depth + 1, base, children, ..self }.file(&path).map(Some)
    }
}

impl Declared {
    fn note(&mut self, attribute: &[Token]) {
        match text_at(attribute, 0) {
            "cfg" | "cfg_attr" => self.is_conditional = true,
            "path" => {
                let literal = syn::parse_str::<syn::LitStr>(text_at(attribute, 2));
                self.path = literal.ok().map(|literal| literal.value());
            }
            _ => {}
        }
    }
}

/// Most files declare none, and so need not be lexed for it.
fn may_declare_a_module(source: &str) -> bool {
    memchr::memmem::find_iter(source.as_bytes(), b"mod").any(|at| {
        let rest = &source[at + "mod".len()..];
        let sign = rest.find([';', '{', '(', '.']).map(|sign| &rest[sign..]);
        rest.starts_with(char::is_whitespace) && sign.is_some_and(|sign| sign.starts_with(';'))
    })
}
