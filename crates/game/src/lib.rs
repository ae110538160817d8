//! Commands, views and the rules of the game.
