//! Cuts a formula into tokens. A formula has no end mark, so it runs until a word that is no name.

/// A letter or a name with its subscripts: `A_{i,j}`.
#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    pub base: String,
    pub indices: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FormulaToken {
    /// Without separators of thousands.
    Number(String),
    Symbol(Symbol),
    /// `min` or `max`.
    Function(&'static str),
    Sign(char),
    /// Stands where two tokens have white space between them, and so are no product.
    Space,
}

const SIGNS: &str = "≤≥≠<>=+-*/^|(){},…∑∈";
/// No formula that matters is longer, and so none nests deeper.
const MOST_TOKENS: usize = 120;

/// The tokens that `text` starts with, each with the offset of its end.
pub fn tokens(text: &str, is_name: &dyn Fn(&str) -> bool) -> Vec<(FormulaToken, usize)> {
    let (mut found, mut rest) = (Vec::new(), text);
    while found.len() < MOST_TOKENS {
        let before = &text[..text.len() - rest.len()];
        let Some((token, after)) = token(before, rest, is_name) else { break };
        // Values that only spaces part are in no formula together.
        let is_value = |token: &FormulaToken| {
            matches!(token, FormulaToken::Number(_) | FormulaToken::Symbol(_))
        };
        if matches!(&found[..], [.., (last, _), (FormulaToken::Space, _)] if is_value(last) && is_value(&token))
        {
            break;
        }
        rest = after;
        found.push((token, text.len() - rest.len()));
    }
    found
}

fn token<'a>(
    before: &str,
    text: &'a str,
    is_name: &dyn Fn(&str) -> bool,
) -> Option<(FormulaToken, &'a str)> {
    let first = text.chars().next()?;
    let rest = &text[first.len_utf8()..];
    match first {
        ' ' => Some((FormulaToken::Space, text.trim_start())),
        '0'..='9' => Some(number(text)),
        '∑' => {
            // Its bounds are taken to be the whole list's.
            let rest = script(rest, '_').map_or(rest, |lower| lower.1);
            Some((FormulaToken::Sign('∑'), script(rest, '^').map_or(rest, |upper| upper.1)))
        }
        // Rounding down changes nothing in an integer's upper bound.
        '⌊' if before.ends_with('≤') => Some((FormulaToken::Sign('('), rest)),
        '⌋' if !rest.starts_with(['*', '≤', '<']) => Some((FormulaToken::Sign(')'), rest)),
        _ if SIGNS.contains(first) => Some((FormulaToken::Sign(first), rest)),
        _ if is_letter(first) => word(before, text, is_name),
        _ => None,
    }
}

pub fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || ('α'..='ω').contains(&c)
}

fn number(text: &str) -> (FormulaToken, &str) {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(text);
    let has_groups = end <= 3 && !text.starts_with('0');
    while has_groups && text[end..].strip_prefix([',', ' ']).is_some_and(|group| digits(group) == 3)
    {
        end += 4;
    }
    for mark in ['.', 'e'] {
        let more = text[end..].strip_prefix(mark).map_or(0, digits);
        end += more + usize::from(more > 0);
    }
    (FormulaToken::Number(text[..end].replace([',', ' '], "")), &text[end..])
}

fn word<'a>(
    before: &str,
    text: &'a str,
    is_name: &dyn Fn(&str) -> bool,
) -> Option<(FormulaToken, &'a str)> {
    let letters = &text[..text.find(|c| !is_letter(c)).unwrap_or(text.len())];
    if let Some(function) = ["min", "max"].into_iter().find(|&function| function == letters) {
        return Some((FormulaToken::Function(function), &text[3..]));
    }
    let numbered = &text[..text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len())];
    let first = &text[..text.chars().next()?.len_utf8()];
    // `HW` and `n≤nm` hold products, while `is` and `at` are words.
    let is_operator = |c: char| "≤≥≠<>=+*/^_".contains(c) || c.is_ascii_digit();
    let is_product = letters.chars().count() <= 3
        && letters.split_inclusive(|_| true).all(is_name)
        && (!letters.contains(char::is_lowercase)
            || before.trim_end().ends_with(is_operator) && !before.ends_with(' ')
            || text[letters.len()..].starts_with(is_operator));
    let whole = [numbered, letters].into_iter().find(|word| !word.is_empty() && is_name(word));
    let base = whole.or(is_product.then_some(first))?;
    let (indices, rest) = script(&text[base.len()..], '_').unwrap_or(("", &text[base.len()..]));
    Some((FormulaToken::Symbol(Symbol::new(base, indices)), rest))
}

/// The script that `sign` opens at the start of `text`, and what follows it.
pub fn script(text: &str, sign: char) -> Option<(&str, &str)> {
    let text = text.strip_prefix(sign)?;
    let Some(inside) = text.strip_prefix('{') else {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        return Some(text.split_at(digits.max(text.chars().next()?.len_utf8())));
    };
    let mut depth = 1;
    let end = inside.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some((&inside[..end], &inside[end + 1..]))
}

impl Symbol {
    /// `subscript` is as written: `i,j`.
    pub fn new(base: &str, subscript: &str) -> Symbol {
        let mut depth = 0;
        let parts = subscript.split(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            c == ',' && depth == 0
        });
        let bare = |index: &str| {
            let index = index.replace(' ', "");
            let inside = index.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
            inside.unwrap_or(&index).to_owned()
        };
        let indices = match subscript {
            "" => Vec::new(),
            "ij" | "ik" | "jk" | "ji" => subscript.chars().map(String::from).collect(),
            _ => parts.map(bare).collect(),
        };
        Symbol { base: base.into(), indices }
    }
}

/// Of Chinese, Japanese or Korean writing, which is no part of a formula.
pub fn is_east_asian(c: char) -> bool {
    ('\u{2e80}'..'\u{e000}').contains(&c)
}
