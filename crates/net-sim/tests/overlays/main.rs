//! What every overlay in the default registry must do, and then what is particular to each.

mod channels;
mod faults;
mod joining;
mod mesh;
mod objects;
mod peer;
mod spatial;
mod swarm;
