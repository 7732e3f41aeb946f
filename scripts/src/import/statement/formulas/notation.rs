//! One spelling for each symbol, whether it was typed, drawn or left as TeX.

/// Longer spellings come before those that they start with.
const SPELLINGS: [(&str, &str); 20] = [
    ("≤", "<= ≦ ⩽ \\leqslant \\leqq \\leq \\le"),
    ("≥", ">= ≧ ⩾ \\geqslant \\geqq \\geq \\ge"),
    ("≠", "!= \\neq \\ne \\not="),
    ("=", "=="),
    ("<", "\\lt"),
    (">", "\\gt"),
    ("…", "..... .... ... ⋯ ··· ⋅⋅⋅ ・・・ \\ldots \\cdots \\dotsc \\dotsb \\dots"),
    ("⋮", "︙ \\vdots"),
    ("*", "× ⋅ · ∗ ∙ \\times \\cdot"),
    ("-", "− ‐"),
    ("|", "∣ \\lvert \\rvert \\vert \\mid"),
    ("∈", "\\in"),
    ("∑", "Σ \\sum"),
    ("{", "\\lbrace"),
    ("}", "\\rbrace"),
    ("⌊", "\\lfloor"),
    ("⌋", "\\rfloor"),
    ("⋱", "\\ddots"),
    ("mod", "\\bmod \\mod"),
    ("⇒", "⟹ \\Rightarrow \\implies"),
];

/// TeX that only styles what follows it.
const STYLES: &str = "mathrm mathit mathbf mathtt mathsf textit text textrm texttt textbf rm it bf \
                      operatorname left right displaystyle limits";

pub fn normalise(line: &str) -> String {
    let line = without_thin_spaces(line);
    let narrowed: String = line.chars().filter(|&c| c != '\u{200b}').map(narrow).collect();
    let is_tex = narrowed.contains('\\') || narrowed.matches('$').count() >= 2;
    let plain = if is_tex { without_tex_markup(&narrowed) } else { narrowed };
    let (mut normal, mut rest) = (String::new(), plain.as_str());
    while let Some(c) = rest.chars().next() {
        let respelt =
            if c.is_alphanumeric() && c != 'Σ' || c == ' ' { None } else { symbol(rest) };
        match respelt {
            Some((symbol, _)) => normal.push_str(symbol),
            None => normal.push(c),
        }
        rest = &rest[respelt.map_or(c.len_utf8(), |respelt| respelt.1)..];
    }
    with_raised_digits_as_powers(&normal)
}

/// Older Codeforces pages set them around each sign of a formula, where they part nothing.
fn without_thin_spaces(line: &str) -> String {
    let is_sign = |c: char| "≤≥≠<>=+-−,×·".contains(c);
    let thin_space = '\u{2009}';
    let mut parts = line.split(thin_space);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |all, part| {
        let gap = if all.ends_with(is_sign) || part.starts_with(is_sign) { "" } else { " " };
        all + gap + part
    })
}

/// The symbol that `text` starts with, and the length of its spelling there.
fn symbol(text: &str) -> Option<(&'static str, usize)> {
    SPELLINGS.iter().find_map(|&(symbol, spellings)| {
        let spelling = spellings.split(' ').find(|spelling| text.starts_with(spelling))?;
        let runs_on = text[spelling.len()..].starts_with(|c: char| c.is_ascii_lowercase());
        (!(spelling.starts_with('\\') && runs_on)).then_some((symbol, spelling.len()))
    })
}

/// Full-width forms and mathematical italics as ASCII.
fn narrow(c: char) -> char {
    let from = |first: char, ascii: u8| char::from(ascii + (c as u32 - first as u32) as u8);
    match c {
        '，' => '、',
        '．' => '。',
        '！'..='～' => from('！', b'!'),
        '𝐴'..='𝑍' => from('𝐴', b'A'),
        '𝑎'..='𝑧' => from('𝑎', b'a'),
        'ℎ' => 'h',
        'ℓ' => 'l',
        '«' | '»' => '"',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

fn without_tex_markup(text: &str) -> String {
    let is_one_formula = text.starts_with('$') && text.trim_end().ends_with('$');
    let text = text.replace('$', "").replace("\\(", "").replace("\\)", "");
    let mut parts = text.split('\\');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (command, rest) =
            part.split_at(part.bytes().take_while(u8::is_ascii_alphabetic).count());
        match (command, group(rest)) {
            ("", _) if rest.starts_with([',', ';', '!', ' ']) => {
                plain += &format!(" {}", &rest[1..])
            }
            ("quad" | "qquad" | "thinspace", _) => plain += &format!(" {}", rest.trim_start()),
            ("hspace", Some((_, rest))) => plain += &format!(" {rest}"),
            ("" | "min" | "max", _) => plain += part,
            ("frac" | "dfrac", Some((upper, rest))) if group(rest).is_some() => {
                let (lower, rest) = group(rest).unwrap_or_default();
                plain += &format!("({upper})/({lower}){rest}");
            }
            (_, styled) if STYLES.split_whitespace().any(|style| style == command) => {
                let (inside, rest) = styled.unwrap_or(("", rest));
                plain += &format!("{inside}{rest}");
            }
            _ => plain += &format!("\\{part}"),
        }
    }
    // TeX takes no heed of spaces around a script's sign, and `~` is a space in it.
    let tight = plain.replace(" _ ", "_").replace(" ^ ", "^").replace("{,}", ",");
    if is_one_formula { tight.replace('~', " ") } else { tight }
}

/// What the braces at the start of `text` hold, and what follows them.
fn group(text: &str) -> Option<(&str, &str)> {
    let (inside, mut depth) = (text.strip_prefix('{')?, 1);
    let end = inside.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some((&inside[..end], &inside[end + 1..]))
}

/// `10⁵` as `10^5`.
fn with_raised_digits_as_powers(text: &str) -> String {
    let (mut plain, mut was_raised) = (String::new(), false);
    for c in text.chars() {
        let raised = || "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".chars().zip("0123456789-".chars()).find(|pair| pair.0 == c);
        let lowered = if c.is_ascii() { None } else { raised().map(|pair| pair.1) };
        if lowered.is_some() && !was_raised {
            plain.push('^');
        }
        plain.push(lowered.unwrap_or(c));
        was_raised = lowered.is_some();
    }
    plain
}
