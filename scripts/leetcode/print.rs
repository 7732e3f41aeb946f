//! Prints values as LeetCode does: JSON with no spaces, and five decimals.

use super::site::{ListNode, TreeNode};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt::Write;
use std::iter::successors;
use std::rc::Rc;

pub trait Print {
    fn print(&self, text: &mut String);

    /// Those of a `Vec`.
    fn items(&self) -> Vec<&dyn Print> {
        Vec::new()
    }

    /// The value at the top of a tree.
    fn node(&self) -> Option<i32> {
        None
    }
}

pub fn printed(value: &dyn Print) -> String {
    let mut text = String::new();
    value.print(&mut text);
    text
}

macro_rules! formatted {
    ($format:literal: $($type:ty)*) => {$(
        impl Print for $type {
            fn print(&self, text: &mut String) {
                write!(text, $format, self).expect("a string takes any text");
            }
        }
    )*};
}
formatted!("{}": bool i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
formatted!("{:.5}": f32 f64);

impl Print for () {
    fn print(&self, _: &mut String) {}
}

pub trait Returns {
    type Result;
}

impl<T> Returns for fn() -> T {
    type Result = T;
}

/// For a helper that never returns. Stable Rust has no plainer way to name the type `!`.
impl Print for <fn() -> ! as Returns>::Result {
    fn print(&self, _: &mut String) {}
}

impl Print for char {
    fn print(&self, text: &mut String) {
        self.to_string().print(text);
    }
}

impl Print for String {
    fn print(&self, text: &mut String) {
        text.push('"');
        for c in self.chars() {
            match c {
                '"' | '\\' => text.extend(['\\', c]),
                '\n' => *text += "\\n",
                '\r' => *text += "\\r",
                '\t' => *text += "\\t",
                '\0'..='\x1f' => *text += &format!("\\u{:04x}", c as u32),
                _ => text.push(c),
            }
        }
        text.push('"');
    }
}

impl<T: Print> Print for Vec<T> {
    fn print(&self, text: &mut String) {
        print_list(self, text, T::print);
    }

    fn items(&self) -> Vec<&dyn Print> {
        self.iter().map(|item| item as &dyn Print).collect()
    }
}

impl Print for Option<Box<ListNode>> {
    fn print(&self, text: &mut String) {
        let nodes = successors(self.as_deref(), |node| node.next.as_deref());
        print_list(nodes, text, |node, text| node.val.print(text));
    }
}

impl Print for Option<Rc<RefCell<TreeNode>>> {
    fn print(&self, text: &mut String) {
        let (mut values, mut waiting) = (Vec::new(), VecDeque::from([self.clone()]));
        while let Some(place) = waiting.pop_front() {
            values.push(place.node());
            if let Some(node) = place {
                waiting.extend([node.borrow().left.clone(), node.borrow().right.clone()]);
            }
        }
        while values.last() == Some(&None) {
            values.pop();
        }
        print_list(values, text, |value, text| match value {
            Some(value) => value.print(text),
            None => *text += "null",
        });
    }

    fn node(&self) -> Option<i32> {
        self.as_ref().map(|node| node.borrow().val)
    }
}

fn print_list<T>(items: impl IntoIterator<Item = T>, text: &mut String, print: fn(T, &mut String)) {
    text.push('[');
    for (place, item) in items.into_iter().enumerate() {
        if place > 0 {
            text.push(',');
        }
        print(item, text);
    }
    text.push(']');
}
