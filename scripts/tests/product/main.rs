//! The product as a user meets it: real processes and the real cargo, in temporary workspaces.

mod bundling;
mod comparing;
mod contest;
mod helpers;
mod importing;
mod layout;
mod running;
mod sandbox;
mod solutions;
mod stressing;
mod sweep;
mod workspace;
