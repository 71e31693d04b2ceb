//! The GAME Code interpreter and the Game Courier host around it. Knows no chess rule.
