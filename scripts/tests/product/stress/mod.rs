//! `just stress`. Drawing, guessing and shrinking are pure, and have unit tests of their own.

mod classics;
mod common;
mod derived;
mod finding;
mod hunting;
mod largest;
mod stated;
mod typed;
mod unaccused;
