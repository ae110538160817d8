//! The scenarios that have names.

use std::time::Duration;

use beltfire_assembly::{LatencySource, Mode, Movement};
use beltfire_game::Skill;
use beltfire_net_sim::{Access, Transport};
use beltfire_sync::Smoothing;

use super::{Incident, Scenario};

/// A name, what it is, and how it differs from `belt-war`.
pub(super) type BuiltIn = (&'static str, &'static str, fn(&mut Scenario));

pub(super) const ALL: [BuiltIn; 6] = [
    (
        "belt-war",
        "Teams of bots fight over upgrade points, in a belt that grows with the player count.",
        |_| {},
    ),
    ("waypoint", "Movement only, with the parameters of the published comparisons of overlays.", waypoint),
    ("furball", "All players fight over one point, and nearly all see each other.", furball),
    ("churn", "The war with players coming and going, a third crashing at once, and a partition.", churn),
    ("duel", "Pairs of equal bots fight in caverns, each to ten kills and then on a new map.", duel),
    (
        "colony",
        "Bots walk, gather, fight, craft and build on the planets, and all that they have is audited.",
        colony,
    ),
];

fn waypoint(Scenario { settings, duration, .. }: &mut Scenario) {
    *duration = Duration::from_secs(100);
    (settings.movement, settings.players) = (Movement::Waypoint, 100);
    (settings.rules.vision, settings.rules.cruise_speed) = (120.0, 16.0);
    (settings.netcode.send_rate, settings.netcode.smoothing) = (5, Smoothing::Off);
    (settings.latency, settings.conditions.loss) = (LatencySource::Constant(Duration::from_millis(60)), 0.02);
    (settings.access, settings.transport) = (Access::limited(16_384, 122_880), Transport::Udp);
    settings.access.queue = Duration::from_secs(3);
}

/// Bases are 2 km apart, so ships start inside the point. Its two regenerators are over 1 km apart.
fn furball(Scenario { settings, duration, viewers, .. }: &mut Scenario) {
    (*duration, *viewers) = (Duration::from_secs(10), Some(64));
    (settings.extent, settings.rules.bases, settings.rules.vision) = (Some(2_000.0), false, 2_000.0);
}

fn churn(Scenario { duration, timeline, churn, .. }: &mut Scenario) {
    let seconds = Duration::from_secs;
    (*duration, *churn) = (seconds(100), Some(seconds(120)));
    *timeline = vec![
        Incident::Crash { share: 0.3333, at: seconds(20) },
        Incident::Partition { share: 0.5, at: seconds(50), length: seconds(20) },
    ];
}

fn duel(Scenario { settings, duration, .. }: &mut Scenario) {
    *duration = Duration::from_secs(600);
    (settings.mode, settings.players, settings.bot_skill) = (Mode::Cavern, 40, Some(Skill::Normal));
}

fn colony(Scenario { settings, duration, .. }: &mut Scenario) {
    *duration = Duration::from_secs(300);
    (settings.mode, settings.players) = (Mode::Planets, 50);
}
