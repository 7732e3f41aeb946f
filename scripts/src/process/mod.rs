//! One program under limits, and what came of it. The only home of libc and `unsafe`.
//!
//! A [`Runner`] starts no program itself. It asks its keeper, a small second copy of this binary,
//! because a child inherits its parent's memory in `ru_maxrss`, because each keeper adopts
//! the orphans of one run only, and because a keeper cleans up even when the tool is killed.

mod attached;
mod cancel;
pub mod keeper;
mod outcome;
mod program;
mod runner;
mod scratch;
mod subprocess;
mod sys;
mod threads;

pub use attached::{read_stdin, run_attached};
pub use cancel::{Cancel, Cancelled, catch_interrupts, interrupt, unless_interrupted};
pub use outcome::{Dialogue, End, Outcome, Speaker, Usage, describe_signal};
pub use program::{Limits, Program};
pub use runner::{Runner, run_in_order};
pub use scratch::Scratch;
pub use subprocess::{Finished, Subprocess};
pub use sys::{largest_stack, terminal_size};
pub use threads::deep_thread;
