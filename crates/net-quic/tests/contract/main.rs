//! The contract between a node and its driver. Each test runs on the simulator, on real sockets, and through a relay.

mod costs;
mod delivery;
mod driver;
mod links;
mod peers;
#[path = "../common/probe.rs"]
mod probe;
#[cfg(feature = "relays")]
mod relayed;
mod time;

/// Makes a test for each driver of each function that is generic over the driver.
macro_rules! on_both_drivers {
    ($($test:ident),* $(,)?) => {
        mod simulated {
            $(#[test] fn $test() { super::$test::<beltfire_net_sim::Simulation<crate::probe::Probe>>() })*
        }
        mod real {
            $(#[test] fn $test() { super::$test::<beltfire_net_quic::Network<crate::probe::Probe>>() })*
        }
        #[cfg(feature = "relays")]
        mod relayed {
            $(#[test] fn $test() { super::$test::<crate::relayed::Relayed>() })*
        }
    };
}
use on_both_drivers;
