//! Restores the scripts that Codeforces and LeetCode flatten: `1≤ai≤109` is `1≤a_i≤10^9`.

/// Round numbers that are likelier meant as they stand than as 2^40 and so on.
const PLAIN: [&str; 5] = ["225", "240", "250", "255", "256"];

/// A fraction loses its bar, and some browsers put its lower half first.
const FRACTIONS: [(&str, &str); 3] =
    [("≤2n(n-1)", "≤n(n-1)/2"), ("2n*(n-1)", "n*(n-1)/2"), ("≤2n(n+1)", "≤n(n+1)/2")];

const SECOND_INDICES: [&str; 9] = [",j", ",1", ",2", ",3", ",4", ",n", ",m", ",k", ",i"];

pub fn raise_powers(text: &str) -> String {
    let text =
        FRACTIONS.iter().fold(text.to_owned(), |text, (flat, whole)| text.replace(flat, whole));
    let (mut raised, mut rest) = (String::new(), text.as_str());
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        raised += &rest[..start];
        let length = rest[start..].bytes().take_while(u8::is_ascii_digit).count();
        let (number, after) = rest[start..].split_at(length);
        match base(&raised, number, after) {
            Some(base) => raised += &format!("{base}^{}", &number[base.len()..]),
            None if is_divisor(&raised, number, after) => raised += &format!("/{number}"),
            None => raised += number,
        }
        rest = after;
    }
    raised + rest
}

/// Whether it ends `n(n-1)2`, or an upper bound as in `k≤n2`. That may be a square too, but the
/// half is the smaller bound, and a sample that goes past it tells.
fn is_divisor(before: &str, number: &str, after: &str) -> bool {
    if number == "2" && ["n(n-1)", "n*(n-1)"].iter().any(|pairs| before.ends_with(pairs)) {
        return true;
    }
    let formula = before.rsplit(' ').next().unwrap_or_default();
    let is_numbered = before.contains("n1") || before.contains("m1");
    matches!(number, "2" | "3" | "4")
        && formula.contains(['≤', '<'])
        && (formula.ends_with(')') || formula.ends_with(['n', 'm']) && !is_numbered)
        && !after.starts_with(|c: char| c.is_alphanumeric() || "≤<+".contains(c))
}

/// The base of the power that `number` is, between the texts on its two sides.
fn base(before: &str, number: &str, after: &str) -> Option<&'static str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_in_name = before.ends_with(|c: char| c.is_ascii_alphabetic() || "_^\"'".contains(c));
    let is_in_number = before.strip_suffix(['.', ',']).is_some_and(|head| head.ends_with(is_digit))
        && !before.ends_with("/2,")
        && !after.trim_start().starts_with(['≤', '<']);
    if is_in_name || is_in_number || after.starts_with('^') {
        return None;
    }
    let exponent = |base: &str| {
        let digits = number.strip_prefix(base).filter(|digits| !digits.starts_with('0'))?;
        digits.parse::<u32>().ok()
    };
    // `x<2^k` and `x≤2^k-1` are how a number of bits is given.
    let counts_bits = before.trim_end().ends_with('<')
        || after
            .trim_start()
            .strip_prefix('-')
            .is_some_and(|one| one.trim_start().starts_with('1'));
    match (exponent("10"), exponent("2")) {
        (Some(2..=18 | 100), _) => Some("10"),
        // `x<10^k` is how a round number of digits is given.
        (Some(digits), _) if before.ends_with('<') && digits % 10 == 0 => Some("10"),
        (_, Some(7..=64)) if counts_bits && number != "256" => Some("2"),
        (_, Some(10..=64)) if !PLAIN.contains(&number) => Some("2"),
        _ => None,
    }
}

/// `ai`, `ai,j` and `a1`, and the `an` that ends `a1,…,an`.
pub fn lower_subscripts(text: &str) -> String {
    let text = lower_long_names(&without_sum_bounds(text));
    let (mut lowered, mut rest) = (String::new(), text.as_str());
    while let Some(start) = rest.find(|c: char| c.is_ascii_alphabetic()) {
        lowered += &rest[..start];
        let (letter, after) = rest[start..].split_at(1);
        let word = after.bytes().take_while(u8::is_ascii_alphanumeric).count();
        let length = subscript(&lowered, letter, after, word);
        match &after[..length] {
            "" => lowered += &rest[start..=start + word],
            one if one.len() == 1 => lowered += &format!("{letter}_{one}"),
            "ij" => lowered += &format!("{letter}_{{i,j}}"),
            several => lowered += &format!("{letter}_{{{several}}}"),
        }
        rest = &after[length.max(word)..];
    }
    lowered + rest
}

/// `∑i=1nai` as `∑ai`. A sum is taken to run over a whole list.
fn without_sum_bounds(text: &str) -> String {
    let mut parts = text.split('∑');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |all, part| {
        let is_bounded = matches!(part.as_bytes(), [b'i' | b'j', b'=', b'1', b'a'..=b'z', ..]);
        format!("{all}∑{}", if is_bounded { &part[4..] } else { part })
    })
}

/// `costi` and `cost1` as `cost_i` and `cost_1`, where a bound such as `≤costi≤` shows the name.
fn lower_long_names(text: &str) -> String {
    let is_in_word = |c: char| c.is_ascii_alphanumeric();
    let bounded = text.split(' ').filter(|piece| piece.contains(['≤', '<']));
    let words = bounded.flat_map(|piece| piece.split(|c| !is_in_word(c)));
    let is_name = |name: &&str| {
        name.len() > 1 && name.bytes().all(|c| c.is_ascii_alphabetic()) && !name.ends_with('i')
    };
    let names: Vec<_> =
        words.filter_map(|word| word.strip_suffix(['i', 'j'])).filter(is_name).collect();
    let lowered = |part: &str| {
        let word = part.trim_end_matches(|c| !is_in_word(c));
        let (name, index) = part.split_at(word.len().saturating_sub(1));
        let is_indexed = names.contains(&name) && index.starts_with(|c| "012345ijkmnq".contains(c));
        if is_indexed { format!("{name}_{index}") } else { part.to_owned() }
    };
    text.split_inclusive(|c| !is_in_word(c)).map(lowered).collect()
}

/// How much of `after` is the subscript of `letter`, whose word goes on for `word` bytes.
fn subscript(before: &str, letter: &str, after: &str, word: usize) -> usize {
    let (tail, rest) = after.split_at(word);
    let then = |more: &str| {
        let next = rest.strip_prefix(more);
        next.is_some_and(|next| !next.starts_with(char::is_alphanumeric))
            .then_some(word + more.len())
    };
    let sign = before.trim_end_matches([' ', ',', '<', '≤', '>', '≥', '≠', '=', '+']);
    let ends_a_list = sign.ends_with('…') && (1..=2).contains(&word);
    let unshifted = format!("{letter}{tail}");
    // `bi<ai+1` would be written `bi≤ai` if the 1 were added.
    let is_neighbour = sign.ends_with(&format!("{letter}_{tail}"))
        || before.ends_with(&format!("_{tail}<"))
        || rest.get(2..).is_some_and(|rest| {
            rest.trim_start_matches([' ', '<', '≤', '>', '≥', '≠', '=']).starts_with(&unshifted)
        });
    let is_known_list = before.contains(&format!("{letter}_1"));
    let has_second_item = after.contains(&format!("{unshifted},2")) || before.contains(",1}");
    // In `ui≠vi,1≤wi` the 1 starts the next bound.
    let starts_a_bound = !has_second_item && [",1≤", ",1<"].iter().any(|low| rest.starts_with(low));
    let second_index = || SECOND_INDICES.into_iter().find_map(then);
    let step = then("+1").or(then("-1"));
    let is_row = rest.starts_with(&format!(",1,{unshifted},2"))
        || before.contains(&format!("{letter}_{{{tail},1}}"));
    match tail {
        _ if before.ends_with(['_', '\'', '"']) || rest.starts_with('_') => 0,
        "i" | "j" if is_neighbour && step.is_some() => step.unwrap_or(word),
        "i" if starts_a_bound => word,
        "i" => second_index().unwrap_or(word),
        "1" | "2" | "3" if is_row => second_index().unwrap_or(word),
        "j" => then(",i").unwrap_or(word),
        "ij" => word,
        _ if ends_a_list => step.unwrap_or(word),
        "n" | "m"
            if before.contains(&format!("{letter}_{{{tail}-1}}")) && rest.starts_with("-1") =>
        {
            step.unwrap_or(word)
        }
        // `1≤ck≤9` after `c1,c2`.
        "k" | "m" | "n" | "N" if is_known_list && !rest.starts_with(' ') => word,
        // No word touches a sign, as `an` does in `an≤m`.
        "n" if letter == "a" && rest.starts_with(['≤', '<', '≠', '=']) => word,
        _ if word == 1 && tail.starts_with(|c: char| c.is_ascii_digit()) => word,
        _ => 0,
    }
}
