//! What LeetCode puts around a solution: its types, and a `main` that reads, calls and prints.
//!
//! `scan` lists the functions of the pasted code in a `program`. `entry` or `design` picks those
//! that a case asks for, and `call` runs one, with `read` and `print`. None of this is submitted.
//! `just new` writes whatever is missing of this folder, with the next LeetCode problem.

// Each solution uses only a part of it.
#![allow(dead_code, unused_imports, unused_macros)]

pub mod call;
pub mod design;
pub mod entry;
pub mod print;
pub mod program;
pub mod read;
pub mod scan;
pub mod site;

/// The code as it stands, with the site's types and a `main` that calls it.
macro_rules! solution {
    // The site pastes the code into the middle of a file, where these would do nothing.
    (#![$($attribute:tt)*] $($code:tt)*) => { $crate::leetcode::solution! { $($code)* } };
    // `$d` is a `$`, for the macros that this one defines.
    (@with ($d:tt) $($code:tt)*) => {
        // The site keeps what a solution prints apart from its result.
        #[allow(unused_macros)]
        macro_rules! print { ($d($d text:tt)*) => { eprint!($d($d text)*) }; }
        #[allow(unused_macros)]
        macro_rules! println { ($d($d text:tt)*) => { eprintln!($d($d text)*) }; }
        // A solution's own `Solution` or `ListNode` takes the place of one that comes by `*`.
        #[allow(unused_imports)]
        use $crate::leetcode::site::*;
        $($code)*
        // A design problem's stub ends in a doc comment, which needs an item to belong to.
        #[allow(clippy::all)]
        const _: () = ();
        $crate::leetcode::scan::main! { $($code)* }
    };
    ($($code:tt)*) => { $crate::leetcode::solution! { @with ($) $($code)* } };
}
pub(crate) use solution;
