//! The keys of a match: their names, forms, limits and explanations.

use std::time::Duration;

use beltfire_bots::Skill;
use beltfire_game::MAX_TEAMS;
use beltfire_game::rules::{DIALS, Dial, Unit as DialUnit};
use beltfire_net::overlay::Registry;

use beltfire_sync::{LagCompensation, Smoothing};
use beltfire_world::belt::Belt;

use super::{Mode, SERVER, Settings, cavern, classes, links, parameters, planets};
use crate::key;
use crate::keys::units::{METRES, duration, flag, length, measure, rate, whole};
use crate::keys::{Form, Key, Keys};

pub(super) const MAX_PLAYERS: u32 = 100_000;

pub(super) fn keys(registry: &Registry) -> Keys<Settings> {
    let keys = [match_keys(registry), links::keys(), netcode_keys()].into_iter().flatten();
    let dials =
        DIALS.iter().map(dial_key).map(|key| key.inside(|it: &Settings| &it.rules, |it| &mut it.rules));
    Keys(
        keys.chain(dials)
            .chain(cavern::keys())
            .chain(planets::keys())
            .chain(classes::keys())
            .chain(parameters::keys(registry))
            .collect(),
    )
}

fn match_keys(registry: &Registry) -> Vec<Key<Settings>> {
    let nets: Vec<_> = [SERVER].into_iter().chain(registry.names()).map(str::to_owned).collect();
    let net = Form::choice(nets.iter().map(|name| (name.clone(), name.clone())));
    let designs = registry.designs().map(|design| format!("\n  {}: {}", design.name, design.summary));
    let about_nets =
        format!("The network.\n  {SERVER}: One server decides everything.{}", String::from_iter(designs));
    let skills = [
        ("mixed", None),
        ("easy", Some(Skill::Easy)),
        ("normal", Some(Skill::Normal)),
        ("hard", Some(Skill::Hard)),
    ];
    vec![
        key!(
            Settings,
            "mode",
            mode,
            Form::choice([("belt", Mode::Belt), ("cavern", Mode::Cavern), ("planets", Mode::Planets)]),
            "The game: belt, cavern or planets, which has a belt and caverns too.\nThe keys that start with `cavern.` or `planets.` are their rules, and the other rules are a belt's."
        ),
        key!(Settings, "net", net, net, &about_nets),
        key!(Settings, "players", players, whole(1..=MAX_PLAYERS), "How many players there are."),
        key!(
            Settings,
            "teams",
            rules.teams,
            whole(2..=MAX_TEAMS as u8),
            "How many teams there are, from 2 to 8."
        ),
        key!(Settings, "seed", seed, whole(0..=u64::MAX), "Fixes the world, the bots and the links."),
        key!(
            Settings,
            "extent",
            extent,
            length().within(0.0..=Belt::MAX_EXTENT).or("auto"),
            "The side of the square that has upgrade points, one in each 2 km cell.\nauto gives a point for every 16 players."
        ),
        key!(
            Settings,
            "bot_skill",
            bot_skill,
            Form::choice(skills),
            "easy, normal, hard, or mixed in every squad."
        ),
        key!(Settings, "friendly_fire", rules.friendly_fire, flag(), "Whether shots hurt one's own team."),
        key!(
            Settings,
            "bases",
            rules.bases,
            flag(),
            "Whether ships start at their team's base, or else inside their home point."
        ),
        key!(
            Settings,
            "match_length",
            rules.match_length,
            limit(),
            "How long a match lasts, in whole seconds, or unlimited."
        ),
    ]
}

/// Whole seconds up to a week, or none.
pub(super) fn limit() -> Form<Option<u32>> {
    let span = duration().within(Duration::from_secs(1)..=Duration::from_secs(7 * 24 * 3_600));
    span.map(|&seconds: &u32| Duration::from_secs(seconds.into()), |span| span.as_secs() as u32)
        .or("unlimited")
}

fn netcode_keys() -> Vec<Key<Settings>> {
    let smoothings = [
        ("interpolate", Smoothing::Interpolate),
        ("extrapolate", Smoothing::Extrapolate),
        ("off", Smoothing::Off),
    ];
    let policies = [
        ("rewind", LagCompensation::Rewind),
        ("none", LagCompensation::None),
        ("shared-delay", LagCompensation::SharedDelay),
    ];
    let rewind = duration().within(Duration::ZERO..=Duration::from_secs(1));
    vec![
        key!(Settings, "send_rate", netcode.send_rate, whole(1..=60), "State updates a second."),
        key!(
            Settings,
            "command_rate",
            netcode.command_rate,
            whole(1..=60),
            "Datagrams of commands that a client sends in a second."
        ),
        key!(
            Settings,
            "smoothing",
            netcode.smoothing,
            Form::choice(smoothings),
            "How other ships are shown: interpolate, extrapolate or off."
        ),
        key!(
            Settings,
            "lag_compensation",
            netcode.lag_compensation,
            Form::choice(policies),
            "rewind tests a shot against what the shooter saw, and none against the server's present.\nshared-delay delays every screen alike, the shooter's too."
        ),
        key!(Settings, "max_rewind", netcode.max_rewind, rewind, "The most that a server rewinds a shot."),
        key!(
            Settings,
            "max_rate",
            netcode.max_rate,
            rate().within(3_000..=12_500_000),
            "The most that a server sends one client. It sends less where the link needs it."
        ),
    ]
}

pub(super) fn dial_key<T>(dial: &'static Dial<T>) -> Key<T> {
    let form = match dial.unit {
        DialUnit::Metres => measure("a length", &METRES),
        DialUnit::Seconds => measure("a time", &[("s", 1.0), ("ms", 1e-3), ("min", 60.0)]),
        DialUnit::MetresPerSecond => measure("a speed", &[("m/s", 1.0), ("km/h", 1.0 / 3.6)]),
        DialUnit::DegreesPerSecond => measure("a rate of turn", &[("deg/s", 1.0), ("°/s", 1.0)]),
        _ => measure("a number", &[]),
    };
    Key::new(dial.name, dial.help, form.within(dial.range.clone()), dial.get, dial.set)
}
