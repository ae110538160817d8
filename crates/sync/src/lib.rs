//! Keeps the players' views in step, through a server or between peers.
