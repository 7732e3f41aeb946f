//! Statements of our own, in the shapes that pages have when they are copied.

mod constraints;
mod copy;
mod formats;
mod judges;
mod promises;
mod prose;
mod prose_formats;
mod samples;
mod terms;
