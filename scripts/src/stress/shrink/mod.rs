//! Makes a failing input smaller by simplifying the record of its choices and playing that back.

mod passes;
mod record;
#[cfg(test)]
mod tests;

pub use passes::shrink;
