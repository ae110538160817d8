//! Synthesises cues and plays them in space. It knows no rules.
