//! Lines that can be read in two ways, and what the samples make of them.

use crate::input::case::{Plain, broken_rule};
use crate::input::infer::{Evidence, know};
use crate::input::model::{Kind, Mistake, Model};

fn model(input: &str, constraints: &str, sample: &str) -> Result<Model, Mistake> {
    let samples = &Vec::from_iter(sample.split_terminator(';').map(str::as_bytes));
    let evidence = Evidence { input: Some(input), constraints, samples, ..Evidence::default() };
    know(&evidence).map(|known| known.model)
}

/// The second release pasted each of these rules.
#[test]
fn what_the_samples_keep_is_read_as_it_was_pasted_and_is_owned_up_to() {
    for (input, rule, sample, forbidden) in [
        ("n m k", "k <= n, m <= 9", "3 4 2", "3 1 2"),
        ("n k\na[n]", "1 <= k <= n, a <= 1e9", "2 2 4 5", "2 2 4 1"),
        ("s", "s consists of 1/2", "12;1/2", "13"),
        ("s", "s consists of [ab]", "[a]", "c"),
        ("s", "s consists of a~c", "a~c", "b"),
        ("s", "s consists of any", "nay", "b"),
        ("s", "s in {1-2, 2-1}", "1-2", "1"),
        ("s", "s in {a-b, c}", "a-b", "a"),
    ] {
        let model = model(input, rule, sample).expect(rule);
        let keeps = |case: &str| broken_rule(&model, &Plain, case.as_bytes()) == Ok(None);
        assert!(sample.split(';').all(keeps) && !keeps(forbidden), "{rule}");
        assert_eq!((model.guessed.len(), model.not_enforced.len()), (1, 0), "{rule}");
    }
}

#[test]
fn what_the_samples_do_not_bear_out_is_refused_or_read_as_usual() {
    for (rule, sample) in [
        ("k <= n, m <= 9", ""),
        ("k <= n, m <= 9", "3 4 2;3 1 2"),
        ("n in {0/1}", "0 1 1"),
        ("n in {-1, m}", "-1 1 1"),
    ] {
        assert!(model("n m k", rule, sample).is_err(), "{rule} | {sample}");
    }
    for rule in ["s consists of 0/1", "s consists of digits", "s in {1-3}"] {
        assert!(model("s", rule, "1").unwrap().guessed.is_empty(), "{rule}");
    }
}

#[test]
fn bars_are_an_absolute_value_where_only_integers_are_seen() {
    for (rule, sample, kind) in [
        ("|x| <= 1e4", "5;-10000", Kind::Integer),
        ("|x| <= 1e4", "5;007", Kind::Text),
        ("|x| <= 1e4", "5;12345", Kind::Text),
        ("|x| <= 1e4", "", Kind::Text),
    ] {
        assert_eq!(model("x", rule, sample).unwrap().shape.fields[0].kind, kind, "{sample}");
    }
}
