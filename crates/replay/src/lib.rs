//! The recording format: quantised state and events, with keyframes.
