//! From a definition's text to a syntax tree with spans.

mod encoding;
mod excerpt;
mod form;
mod html;
mod lines;
pub mod parameter;
mod run_on;
mod separators;
mod syntax;
mod typography;
pub mod xbetza;

pub use encoding::decode;
pub use excerpt::{Excerpt, Token};
pub use form::{extract, page_script};
pub use lines::{lost_colon, parse};
pub use syntax::{
    Definition, Parameter, PieceLine, Row, RowContent, SquareEntry, is_square_list, matrix_rows,
    morph_rows, square_list,
};
