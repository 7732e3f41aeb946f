//! The letters after `consists of`: read as people list them, and spelled so that they read back.

const MOST_LETTERS: usize = 1000;

/// The words that name a class of letters, with the letters.
const CLASSES: [(&str, &str); 12] = [
    ("digits", "0-9"),
    ("digit", "0-9"),
    ("numbers", "0-9"),
    ("lowercase", "a-z"),
    ("lower", "a-z"),
    ("uppercase", "A-Z"),
    ("upper", "A-Z"),
    ("binary", "01"),
    ("bits", "01"),
    ("parentheses", "()"),
    ("dots", "."),
    ("alphanumeric", "a-zA-Z0-9"),
];
/// Words for letters that do not say which.
const VAGUE: &str = "letters letter alphabet alphabets alpha characters chars ascii brackets \
    vowels consonants symbols english latin words hex spaces integers capitals any";
/// What people write between the ends of a range.
const DASHES: [&str; 10] = ["-", "–", "—", "−", "~", "〜", "...", "..=", "..", "…"];

/// `a-z`, `.#`, `A-Z a-z 0-9`, `0, 1`, `[a-z]` or `digits`.
pub fn letters(text: &str) -> Result<Vec<char>, String> {
    let compares = |item: &str| {
        item.starts_with(' ')
            && item.contains(['<', '=', '>', '≤', '\\'])
            && item.contains(char::is_alphanumeric)
    };
    if let Some(item) = text.split([',', ';']).skip(1).find(|item| compares(item)) {
        return Err(format!("`{}` is no rule; give the letters a line of their own", item.trim()));
    }
    let parts = parts(without_brackets(text.trim()));
    let mut letters = Vec::new();
    for (at, part) in parts.iter().enumerate() {
        let word = part.to_lowercase();
        let is_joint = at > 0 && at + 1 < parts.len() && joins(&parts[at - 1..=at + 1]);
        let is_word = part.len() > 1 && part.chars().all(|c| c.is_ascii_alphabetic());
        let is_prose = parts.len() > 1 && part.ends_with(|c: char| c.is_ascii_lowercase());
        if let Some((_, class)) = CLASSES.iter().find(|class| class.0 == word) {
            letters.extend(run(class)?);
        } else if is_word && !is_joint && (is_prose || is_vague(part)) {
            return Err("give the letters themselves".into());
        } else if !is_joint {
            letters.extend(run(part)?);
        }
    }
    let mut seen = std::collections::HashSet::new();
    letters.retain(|&letter| seen.insert(letter));
    if letters.is_empty() { Err("the letters are missing".into()) } else { Ok(letters) }
}

/// Whether the middle of three parts only stands between the others, as in `a or b` and `a , b`.
fn joins(parts: &[String]) -> bool {
    let is_plain = |part: &String| {
        matches!(part.as_bytes(), [one] if one.is_ascii_alphanumeric())
            || quoted_letter(part).is_some()
    };
    match &*parts[1] {
        "and" | "or" => true,
        "," => is_plain(&parts[0]) && is_plain(&parts[2]),
        _ => false,
    }
}

/// No list of letters has one twice, as `smallletters` does.
fn is_vague(word: &str) -> bool {
    let repeats = word.char_indices().any(|(at, letter)| word[..at].contains(letter));
    VAGUE.split(' ').any(|vague| vague.eq_ignore_ascii_case(word)) || word.len() > 4 && repeats
}

/// `[a-z]`, `[a-z]+` and `{0, 1}` hold a list, while `[]`, `[?]` and `[()]` are brackets themselves.
fn without_brackets(text: &str) -> &str {
    let bare = text.strip_suffix(['+', '*']).unwrap_or(text);
    let inside = |(open, close)| bare.strip_prefix(open)?.strip_suffix(close);
    let is_list = |inside: &&str| {
        inside.chars().count() > 1 && !inside.contains(['(', ')', '[', ']', '{', '}', '<', '>'])
    };
    [('[', ']'), ('{', '}')].into_iter().find_map(inside).filter(is_list).unwrap_or(text)
}

/// The words of a list, less the commas after them, with `a - z` and `a to z` as one.
fn parts(text: &str) -> Vec<String> {
    let words: Vec<_> = text.split_whitespace().collect();
    let (mut parts, mut rest) = (Vec::new(), &words[..]);
    while let [word, after @ ..] = rest {
        let (mut part, mut after) = (word.to_string(), after);
        if let [dash, last, later @ ..] = after
            && (*dash == "to" || DASHES.contains(dash))
            && range(&format!("{word}-{last}")).is_some()
        {
            (part, after) = (format!("{word}-{last}"), later);
        }
        if part.len() > 1 && part.ends_with(',') && !after.is_empty() {
            part.pop();
        }
        parts.push(part);
        rest = after;
    }
    parts
}

/// The letters of one word. A dash that joins no two letters of one kind is itself.
fn run(word: &str) -> Result<Vec<char>, String> {
    let is_quoted = quoted_letter(word).is_none() && unquoted(word) != word;
    let mut rest = if is_quoted { unquoted(word) } else { word };
    let marks: Vec<_> = word.chars().collect();
    if marks.len() > 2 && marks.len() % 2 == 1 && marks.chunks(2).all(is_listed) {
        return Err("put a space after each comma, or the comma first if it is a letter".into());
    }
    let mut letters = Vec::new();
    while let Some((first, after)) = one_letter(rest)
        && letters.len() < MOST_LETTERS
    {
        let (last, after) = range(rest).map_or((first, after), |(_, last, after)| (last, after));
        if first > last {
            return Err(format!("`{first}-{last}` runs backwards"));
        }
        letters.extend(first..=last);
        let is_set_off = last.is_alphanumeric() || quoted_letter(rest).is_some();
        let starts_item =
            |next: &&str| next.starts_with(char::is_alphanumeric) || quoted_letter(next).is_some();
        let next = after.strip_prefix([',', '/', '|']).filter(starts_item);
        rest = if is_set_off && !is_quoted { next.unwrap_or(after) } else { after };
    }
    Ok(letters)
}

/// Whether it is a sign with a comma after it, as in `.,#`, where the comma may be a letter or not.
fn is_listed(pair: &[char]) -> bool {
    !pair[0].is_alphanumeric() && !"\"'`".contains(pair[0]) && pair.get(1).is_none_or(|&c| c == ',')
}

/// The ends of the `a-z` or `'0'..'9'` that a text starts with, and what follows.
fn range(text: &str) -> Option<(char, char, &str)> {
    let (first, rest) = one_letter(text)?;
    let (last, rest) = one_letter(DASHES.iter().find_map(|dash| rest.strip_prefix(dash))?)?;
    is_range(first, last).then_some((first, last, rest))
}

fn is_range(first: char, last: char) -> bool {
    let kinds = [char::is_ascii_lowercase, char::is_ascii_uppercase, char::is_ascii_digit];
    kinds.iter().any(|is| is(&first) && is(&last)) || (first, last) == ('!', '~')
}

/// Every sign of a word is a letter, but for the `-` of a range.
pub fn letters_as_they_stand(word: &str) -> Vec<char> {
    let signs = Vec::from_iter(word.chars().take(MOST_LETTERS));
    let (mut letters, mut rest) = (Vec::new(), &signs[..]);
    while let [first, after @ ..] = rest {
        let (last, after) = match after {
            ['-', last, later @ ..] if is_range(*first, *last) => (last, later),
            _ => (first, after),
        };
        letters.extend(*first..=*last);
        rest = after;
    }
    letters
}

fn one_letter(text: &str) -> Option<(char, &str)> {
    let mut letters = text.chars();
    quoted_letter(text).or_else(|| Some((letters.next()?, letters.as_str())))
}

fn quoted_letter(text: &str) -> Option<(char, &str)> {
    let mut letters = text.chars();
    let (open, letter, close) = (letters.next()?, letters.next()?, letters.next()?);
    let is_quoted = "\"'`".contains(open) && open == close || (open, close) == ('“', '”');
    is_quoted.then_some((letter, letters.as_str()))
}

pub fn unquoted(word: &str) -> &str {
    let inside = |(open, close)| word.strip_prefix(open)?.strip_suffix(close);
    let quotes = [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”')];
    quotes.into_iter().find_map(inside).filter(|word| !word.is_empty()).unwrap_or(word)
}

/// As short as reads back to the same letters.
pub fn spelled(wanted: &[char]) -> String {
    let (mut parts, mut rest) = (Vec::new(), wanted);
    while let [first, ..] = *rest {
        let length = rest.iter().zip(first..).take_while(|(letter, next)| *letter == next).count();
        let is_range = |length: &usize| range(&format!("{first}-{}", rest[length - 1])).is_some();
        let length = (5..=length).rev().find(is_range).unwrap_or(1);
        parts.push(match length {
            1 => first.to_string(),
            _ => format!("{first}-{}", rest[length - 1]),
        });
        rest = &rest[length..];
    }
    let short = parts.concat();
    if letters(&short).is_ok_and(|read| read == wanted) && !short.contains(';') {
        return short;
    }
    let quoted = |part: &String| {
        if part.len() == 3 && part.is_ascii() { part.clone() } else { format!("\"{part}\"") }
    };
    parts.iter().map(quoted).collect::<Vec<_>>().join(" ")
}
