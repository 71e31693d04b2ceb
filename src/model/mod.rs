//! The variant, fully resolved. Nothing past this point interprets XBetza or a parameter's text.

mod advance;
mod board;
mod castling;
mod demotion;
mod ending;
mod example;
mod glossary;
mod homes;
mod look;
mod moves;
pub mod notation;
mod piece;
mod privilege;
mod promotion;
mod region;
mod routes;
mod setup;
mod shuffle;
mod square_table;
mod switch;
mod targets;
mod usage;
mod variant;
mod vital;

pub use board::{Board, ByColor, Color, Square, Step};
pub use ending::{Condition, Ending, Endings, RoyalLoss, Verdict};
pub use example::{Example, Expected};
pub use glossary::Glossary;
pub use homes::Homes;
pub use look::{Look, Rgb, Shades};
pub use moves::{
    Castle, DropRule, Ends, Imitation, Leg, Passage, Path, Prey, Range, Term, TermKind, Wrap,
};
pub use piece::{Arrival, CaptureRow, Encounter, Morph, Piece, PieceType, TypeId, TypeSet};
pub use privilege::{OnceFor, Privilege, PrivilegeId, SwapLink};
pub use promotion::{Choice, ChoiceSet, ChoiceTarget, Promotion, PromotionStyle};
pub use region::{Region, Zone, ZoneName};
pub use setup::{BlackShuffle, Castling, Fischer, Outermost, Placement, Setup, Shuffle, Spread};
pub use square_table::SquareTable;
pub use switch::Switch;
pub use targets::Targets;
pub use usage::{Changes, Usage};
pub use variant::{Blast, Gating, Holdings, Sources, Spell, Undefined, Variant};
