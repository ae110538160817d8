//! The conformance suite on every overlay of the default registry, and then what is particular to each.

#[path = "mesh.rs"]
mod only_mesh;

use beltfire_net::overlay::{Design, Registry};

fn design(name: &str) -> Design {
    Registry::default().design(name).unwrap().clone()
}

macro_rules! built_in {
    ($($name:ident),*) => {
        const TESTED: &[&str] = &[$(stringify!($name)),*];
        $(beltfire_net_sim::conformance!($name, design(stringify!($name)));)*
    };
}

built_in!(donnybrook, mesh, psense, relay, simmud, von);

#[test]
fn no_overlay_is_left_out() {
    for name in Registry::default().names() {
        assert!(TESTED.contains(&name), "add `{name}` to `built_in!`");
    }
}

#[test]
fn an_unknown_name_is_answered_with_the_known_ones() {
    let error = Registry::default().design("mash").unwrap_err();
    assert!(error.to_string().contains("`mash`") && error.known.contains(&"mesh".to_owned()));
}
