//! Plays a preset against the engine.
