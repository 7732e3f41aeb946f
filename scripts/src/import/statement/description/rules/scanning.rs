//! Finds what the parts of a sentence say, where no row of the tables covers all of it.

use super::relation::PARTLY;
use crate::import::statement::description::phrases::Matcher;
use crate::import::statement::sentences::has_any;

/// With one of these anywhere, a clause may hold only at times.
const CONDITIONS: &str = " or | if |(if |unless|except|when|otherwise|for type|in hacks";
/// After one of these, it may be denied, or be said of only some value, or of no input.
const HEDGES: &str = "if |no |not |n't |never|exist|such |so that|some |at least one|can |may be|\
    after |where |answer|quer";

/// With one of these, a sentence may allow what its words seem to forbid, or be of no input.
const NO_GISTS: &str = "if |may |can be|could |might |possible to have|not guaranteed|necessar|\
    letters|answer|output|quer|moment|after |before ";

/// Where words start.
fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let is_inside_word = |&at: &usize| {
        let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_';
        text[..at].ends_with(is_letter) && text[at..].starts_with(is_letter)
    };
    text.char_indices()
        .filter(|&(_, c)| c != ' ')
        .map(|(at, _)| at)
        .filter(move |at| !is_inside_word(at))
}

/// The literals of `For queries of type 1, …` or `… for queries of type 1`, and the rest.
pub fn split_off_kinds<'a>(matcher: &mut Matcher, sentence: &'a str) -> Option<(String, &'a str)> {
    if let Some(opening) = matcher.longest("kind_first", 0) {
        return Some((opening.result, &sentence[opening.end..]));
    }
    word_starts(sentence).find_map(|at| Some((matcher.ending("kind_last", at)?, &sentence[..at])))
}

/// What a sentence that tells the format says of bounds on the way.
pub fn mentions(matcher: &mut Matcher, sentence: &str) -> Option<String> {
    if matcher.longest("telling", 0)?.result == PARTLY {
        return None;
    }
    scan(matcher, sentence, "mention", "promise")
}

/// The results of a sentence's `understood` phrases, and [`PARTLY`] for each `suspect` word outside
/// them.
pub fn scan(
    matcher: &mut Matcher,
    sentence: &str,
    understood: &'static str,
    suspect: &'static str,
) -> Option<String> {
    let (mut results, mut read_to) = (Vec::new(), 0);
    for at in word_starts(sentence) {
        if at < read_to {
            continue;
        } else if let Some(phrase) = matcher.longest(understood, at) {
            read_to = phrase.end;
            results.push(phrase.result);
        } else if matcher.longest(suspect, at).is_some() {
            results.push(PARTLY.into());
        }
    }
    (!matcher.gave_up()).then(|| results.join("\n"))
}

/// What the clauses that are understood say, of a sentence that as a whole is not.
pub fn clauses(matcher: &mut Matcher, sentence: &str) -> String {
    let mut results = Vec::new();
    for at in word_starts(sentence) {
        let before = sentence[..at].to_lowercase();
        if has_any(&before, HEDGES) {
            break;
        }
        let clause = matcher.longest(if at == 0 { "first_clause" } else { "later_clause" }, at);
        let is_sure =
            |end: usize| !has_any(&before, CONDITIONS) && !has_any(&sentence[end..], CONDITIONS);
        results.extend(clause.filter(|clause| is_sure(clause.end)).map(|clause| clause.result));
    }
    results.join("\n")
}

/// What a few of a sentence's words suggest.
pub fn gist(matcher: &mut Matcher, sentence: &str) -> String {
    let words = sentence.to_lowercase().replace("may assume", "").replace("can be reached", "");
    if has_any(&words, NO_GISTS) {
        return String::new();
    }
    let gists = word_starts(sentence).filter_map(|at| matcher.longest("gist", at));
    Vec::from_iter(gists.map(|gist| gist.result)).join("\n")
}

/// Those that follow `If t=1,` and hold only then. The sentence stays beside them.
pub fn conditional_bounds(matcher: &mut Matcher, sentence: &str) -> Option<String> {
    // After `If k>0,` comes a line that is there or not, and its bounds always hold.
    let unless =
        matcher.longest("opening_condition", 0).filter(|found| found.result.contains("!="))?;
    let other_cases = ["therwise", " If ", " if "].iter().filter_map(|word| sentence.find(word));
    let (end, mut read_to) = (other_cases.min().unwrap_or(sentence.len()), unless.end);
    let mut rules = Vec::new();
    for at in word_starts(&sentence[..end]) {
        let opens = sentence[at..].starts_with('(') || sentence[at..].starts_with(", ");
        if at >= read_to
            && opens
            && let Some(bounds) = matcher.longest("bounds_in_passing", at)
        {
            rules.push(format!("{} or {}", unless.result, bounds.result));
            read_to = bounds.end;
        }
    }
    (!rules.is_empty()).then(|| format!("{}\n{PARTLY}", rules.join("\n")))
}
