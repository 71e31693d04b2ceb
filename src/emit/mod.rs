//! From the rules model to a preset.
