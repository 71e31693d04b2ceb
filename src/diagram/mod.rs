//! From a definition's text to a syntax tree with spans.

mod encoding;
mod excerpt;
mod form;
mod html;
mod line;
mod lines;
mod listing;
mod lists;
mod margin;
pub mod named;
pub mod parameter;
mod piece_faults;
mod remark;
mod run_on;
mod scripts;
mod stacked;
mod strays;
mod syntax;
mod typography;
pub mod xbetza;

pub use encoding::decode;
pub use excerpt::{Excerpt, Token};
pub use form::{extract, rule_scripts};
pub use lines::parse;
pub use lists::{Area, ListedArea, ListedPiece, area_list, piece_list};
pub use piece_faults::lost_colon;
pub use syntax::{
    Definition, Parameter, PieceLine, Row, RowContent, SquareEntry, is_square_list, matrix_rows,
    morph_rows, square_list,
};
