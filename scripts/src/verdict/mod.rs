//! From an outcome and an answer to a verdict, with the evidence for it.

pub mod compare;
mod contestant;
mod crash;
mod data_set;
pub mod judgement;
pub mod official;
mod referee;
pub mod scoreboard;
pub mod snippet;
pub mod suite;
mod testlib;
pub mod unjudged;

pub use judgement::{Cause, Judgement, Status, Verdict};
pub use referee::Referee;
pub use snippet::Keep;
