//! Writing the file.

pub mod assemble;
pub mod library;
pub mod licence;
pub mod solution;
