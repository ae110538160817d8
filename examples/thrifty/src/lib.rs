//! `thrifty`: a mesh in which only near neighbours get every update, and everyone else gets every Nth.
//!
//! It wraps the built-in `mesh`. An update that is not for everyone goes to each near neighbour as a marked direct
//! message, which the receiver turns back into a multicast.

mod forward;
mod thrifty;

use beltfire_net::overlay::{Design, Parameter, Registry};

use crate::thrifty::Thrifty;

const EVERY: Parameter =
    Parameter::count("thrifty.every", 4, 1..=20, "Far peers get one update in this many.");
const NEAR: Parameter = Parameter::number(
    "thrifty.near",
    0.5,
    0.0..=1.0,
    "The share of its range within which a neighbour is near.",
);

/// The design, to register.
pub fn design() -> Design {
    let mesh = Registry::default().design("mesh").expect("it is built in").clone();
    let (inherited, capacity) = (mesh.parameters.clone(), mesh.capacity);
    let mut design = Design::new("thrifty", "A mesh that sends far peers fewer updates.", move |config| {
        Box::new(Thrifty::new(mesh.create(config), config.count(&EVERY), config.number(&NEAR)))
    });
    design.capacity = capacity;
    design.with_parameters(inherited).with_parameters([EVERY, NEAR])
}
