//! Pilots that turn a view into a command.
