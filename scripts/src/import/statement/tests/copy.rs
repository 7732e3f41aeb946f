//! Imitates what a browser copies of a page whose formulas KaTeX drew.

use crate::import::statement::{Description, OwnFormat, Statement};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Browser {
    Plain,
    /// The zero-width space that closes a subscript is lost.
    Lossy,
    Tabbed,
    /// Each formula follows its hidden copy.
    Doubling,
}

pub const BROWSERS: [Browser; 4] =
    [Browser::Plain, Browser::Lossy, Browser::Tabbed, Browser::Doubling];

/// Formulas stand between `$` signs, and have `_`, `^` and `{…}` as TeX does.
pub fn copied(page: &str, browser: Browser) -> String {
    let mut text = String::new();
    for (at, part) in page.split('$').enumerate() {
        if at % 2 == 0 {
            text += part;
            continue;
        }
        if !text.ends_with('\n') {
            text.push('\n');
        }
        if browser == Browser::Doubling {
            let characters: Vec<_> = part.chars().collect();
            let symbols = characters.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
            for symbol in symbols.filter(|symbol| !"_^{} ".contains(symbol[0])) {
                text.extend(symbol.iter().chain(&['\n']));
            }
        }
        text += &drawn(part, browser);
    }
    text
}

fn drawn(formula: &str, browser: Browser) -> String {
    let Some(at) = formula.find(['_', '^']) else { return formula.replace('≠', "\n\u{e020}\n=") };
    let after = &formula[at + 1..];
    let (script, rest) = match after.strip_prefix('{') {
        Some(inside) => inside.split_once('}').unwrap(),
        None => after.split_at(1),
    };
    let marker = match browser {
        _ if formula[at..].starts_with('^') => "",
        Browser::Lossy => "\n",
        Browser::Tabbed => "\t\n",
        _ => "\u{200b}\n",
    };
    let [base, script, rest] = [&formula[..at], script, rest].map(|part| drawn(part, browser));
    format!("{base} \n{script}\n{marker} {rest}")
}

/// What is made of an AtCoder page with one sample, which must not depend on the browser.
pub fn described(constraints: &str, format: &str, sample: &str) -> Description {
    let page = format!(
        "Score : $100$ points\n\nProblem Statement\nSolve it for $N$.\n\nConstraints\n{constraints}\n\
         Input\nThe input is given in the following format:\n\n{format}\nOutput\nPrint it.\n\n\
         Sample Input 1 \nCopy\n{sample}\nSample Output 1 \nCopy\n0\n"
    );
    let [first, others @ ..] = BROWSERS.map(|browser| describe(&copied(&page, browser)));
    for other in others {
        assert_eq!(other, first, "{page}");
    }
    first
}

pub fn describe(text: &str) -> Description {
    Statement::read(text.into()).unwrap().describe(&[], OwnFormat::default())
}
