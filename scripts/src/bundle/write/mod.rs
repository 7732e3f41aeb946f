//! Writing the file.

pub mod draft;
mod library;
mod licence;
mod printer;
pub mod solution;
