//! Undoes what copying did to a page's formulas.
//!
//! Whatever a page used, its formulas leave here in one notation: `1≤A_i≤2*10^5`, `A_{i,j}`,
//! `|S|`, `≠`, `…`, `⋮`, `∑`.

mod flat;
mod katex;
mod line_ends;
mod notation;
mod parse;
mod tokens;

pub use flat::{lower_subscripts, raise_powers};
pub use katex::{Piece, continues_on_next_line, is_katex, pieces};
pub use line_ends::with_line_ends_as_copied;
pub use notation::normalise;
pub use parse::{Chain, Expr, Parser};
pub use tokens::{FormulaToken, Symbol, is_east_asian, is_letter, script, tokens};
