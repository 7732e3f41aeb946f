//! The shared code's reading and printing, against serde_json and a plain model of a tree.

#![allow(dead_code)]

#[path = "../../../leetcode/print.rs"]
mod print;
#[path = "../../../leetcode/read.rs"]
mod read;
#[path = "../../../leetcode/site.rs"]
mod site;

use fastrand::Rng;
use print::{Print, printed};
use read::{Read, Reader};
use site::{ListNode, TreeNode};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::rc::Rc;

type Tree = Option<Rc<RefCell<TreeNode>>>;

/// `json` is the value as serde_json has it.
fn is_inverse<T: Read + Print + PartialEq + Debug>(value: T, json: serde_json::Value) {
    let text = printed(&value);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap(), json);
    for text in [text, format!("{json:#}")] {
        let reader = &mut Reader::new(&text);
        assert_eq!(T::read(reader).as_ref(), Ok(&value), "{text}");
        assert!(reader.is_done(), "{text}");
    }
}

/// Notes every place below a node under its number in a heap, which is level order.
fn tree(rng: &mut Rng, place: u64, places: &mut BTreeMap<u64, Option<i32>>) -> Tree {
    let val = (place < 500 && rng.u8(..10) < 6).then(|| rng.i32(..));
    places.insert(place, val);
    let (val, left) = (val?, tree(rng, 2 * place, places));
    Some(Rc::new(RefCell::new(TreeNode { val, left, right: tree(rng, 2 * place + 1, places) })))
}

#[test]
fn printing_and_reading_are_inverse() {
    let rng = &mut Rng::with_seed(1);
    let letters: Vec<_> = "a\"'\\/u0 ,[]=\n\r\t\0\x1f\x7fé\u{a0}\u{200b}“”，😀".chars().collect();
    for _ in 0..500 {
        let mut places = BTreeMap::new();
        let root = tree(rng, 1, &mut places);
        let mut listed: Vec<_> = places.into_values().collect();
        listed.truncate(listed.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        is_inverse(root, listed.into());

        let values: Vec<_> = (0..rng.usize(..5)).map(|_| rng.i32(..)).collect();
        let list = values.iter().rfold(None, |next, &val| Some(Box::new(ListNode { val, next })));
        is_inverse(vec![list], vec![values].into());

        let word: Vec<_> = (0..rng.usize(..6)).map(|_| *rng.choice(&letters).unwrap()).collect();
        is_inverse(word.clone(), word.iter().map(char::to_string).collect());
        is_inverse(vec![String::from_iter(&word); 2], vec![String::from_iter(&word); 2].into());
    }
    assert_eq!(String::read(&mut Reader::new(r#""\u00e9\u0041\ud83d\ude00""#)).unwrap(), "éA😀");
}

#[test]
fn no_damage_to_a_case_panics_or_loops() {
    let rng = &mut Rng::with_seed(2);
    let case: Vec<_> =
        r#"words = [["é\u00e9\ud83d\ude00", "\n"], []]，root = [1,null,2]"#.chars().collect();
    let mut refused = 0;
    for _ in 0..5000 {
        let mut damaged = case.clone();
        let (at, other) = (rng.usize(..case.len()), *rng.choice(&case).unwrap());
        match rng.u8(..3) {
            0 => damaged.truncate(at),
            1 => damaged[at] = other,
            _ => drop(damaged.remove(at)),
        }
        let text = String::from_iter(damaged);
        Reader::new(&text).skip_value();
        let reader = &mut Reader::new(&text);
        reader.skip_label();
        let read = Vec::<Vec<String>>::read(reader).and_then(|_| {
            reader.skip_label();
            Tree::read(reader)
        });
        refused += usize::from(read.is_err_and(|cause| cause.starts_with("line 1, column ")));
    }
    assert!(refused > 2500, "{refused}");
}
