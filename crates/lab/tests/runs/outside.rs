//! An overlay that the laboratory has never heard of.

use beltfire_lab::Run;
use beltfire_net::overlay::{Design, Parameter, Registry};

use crate::{Summary, scenario};

#[test]
fn its_parameters_are_in_the_results() {
    let mut registry = Registry::default();
    let design = Design::new("toy", "A toy.", |config| Registry::default().create("mesh", config).unwrap());
    registry.register(design.with_parameters([Parameter::count("toy.fanout", 4, 1..=9, "How many.")]));
    let scenario = scenario("waypoint, net=toy, players=4, warmup=1s, duration=1s, toy.fanout=6", &registry);
    let results = Run::new(&scenario, &registry, 1).unwrap().finish(|_| {});
    assert_eq!(Summary::read(&results).0["scenario"]["toy.fanout"], 6);
    assert!(results.report_html().split("</header>").next().unwrap().contains("toy.fanout 6"));
}
