//! Builds a match's nodes, seats and bots from settings.
