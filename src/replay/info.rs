//! `beltfire replay --info`.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use beltfire_assembly::keys::printable;
use beltfire_game::planets::Species;
use beltfire_game::{TICK_RATE, ZoneId};
use beltfire_replay::{Deed, Ending, Error, Frame, Place, Reader, Source, VERSION};

use super::blame;
use crate::failure::{self, Failure};

/// The most people who are listed.
const MOST_PEOPLE: usize = 20;

#[derive(Default)]
struct Contents {
    frames: u64,
    /// Players summed over the frames, and the most in one.
    presence: u64,
    most_players: usize,
    most_zones: usize,
    most_minds: usize,
    /// Shots, hits, deaths and captures.
    deeds: [u64; 4],
    /// Where each was first seen.
    people: BTreeMap<String, (ZoneId, u32)>,
    has_more_people: bool,
}

impl Contents {
    fn add(&mut self, frame: &Frame) {
        let mut players = 0;
        for zone in &frame.zones {
            let has_creatures = matches!(zone.setting.place, Place::Planet { .. });
            players += zone.ships.iter().filter(|it| !(has_creatures && Species::owns(it.player))).count();
            for event in &zone.events {
                match event.deed {
                    Deed::Fired(_) => self.deeds[0] += 1,
                    Deed::Hit { .. } => self.deeds[1] += 1,
                    Deed::Destroyed { .. } => self.deeds[2] += 1,
                    Deed::Captured { .. } => self.deeds[3] += 1,
                    _ => {}
                }
            }
            for (ship, name) in
                zone.ships.iter().filter(|it| it.is_person).filter_map(|it| Some((it, it.name.as_ref()?)))
            {
                match self.people.contains_key(name.as_str()) {
                    true => {}
                    false if self.people.len() == MOST_PEOPLE => self.has_more_people = true,
                    false => _ = self.people.insert(name.to_string(), (zone.id, ship.player.0)),
                }
            }
        }
        (self.frames, self.presence) = (self.frames + 1, self.presence + players as u64);
        (self.most_players, self.most_zones) =
            (self.most_players.max(players), self.most_zones.max(frame.zones.len()));
        self.most_minds = self.most_minds.max(frame.zones.iter().map(|zone| zone.minds.len()).sum());
    }
}

/// A damaged file is described as far as it can be, and is then an error.
pub(super) fn print(path: &Path, mut reader: Reader<File>, bytes: u64) -> Result<(), Failure> {
    let (mut contents, mut damage, mut spoilt) = (Contents::default(), None, 0);
    for frame in reader.frames() {
        match frame {
            Ok(frame) => contents.add(&frame),
            Err(error) => (damage, spoilt) = (damage.or(Some(error)), spoilt + 1),
        }
    }
    let (header, ending, seconds) =
        (reader.header(), reader.ending(), |ticks: i64| ticks as f64 / TICK_RATE as f64);
    let (setting, [shots, hits, deaths, captures]) = (header.setting, contents.deeds);
    let world = match setting.place {
        Place::Belt { upgrade_points } => {
            format!(", {upgrade_points} upgrade points, {} teams", setting.teams)
        }
        Place::Plane { side: 0 } => ", a plane".to_owned(),
        Place::Plane { side } => format!(", a plane {side} m across"),
        _ if contents.most_zones > 1 => format!(", up to {} zones at once", contents.most_zones),
        _ => String::new(),
    };
    let people = contents.people.iter().map(|(name, (zone, player))| match contents.most_zones {
        0 | 1 => format!("{name} (#{player})"),
        _ => format!("{name} (#{player} in zone {})", zone.0),
    });
    let people = Vec::from_iter(people.chain(contents.has_more_people.then(|| "and more".to_owned())));
    let beliefs = match (header.source, contents.most_minds) {
        (Source::Server, _) => "none: a server does not know what its clients believe".to_owned(),
        (_, 0) => "none were recorded".to_owned(),
        (_, minds) => format!("of up to {minds} players, with their links"),
    };
    let (source, warmup) = match header.source {
        Source::Server => (format!("the server {}", header.title), String::new()),
        Source::Laboratory => (
            format!("a simulation of {} on {}", header.title, header.network),
            format!(", with a warm-up of {:.1} s", seconds(header.warmup)),
        ),
    };
    let player_seconds = contents.presence as f64 * seconds(Frame::GAP);
    let rate = (player_seconds > 0.0)
        .then(|| format!(", {:.0} for each player-second", bytes as f64 / player_seconds));
    let state = match spoilt {
        0 => ending.to_string(),
        _ => format!("{spoilt} of its {} chunks cannot be read", reader.chunks()),
    };
    let rows = [
        ("Format", format!("{VERSION}, written by Beltfire {}", header.program)),
        ("Source", source),
        (
            "World",
            format!("{}, seed {}{world}, vision {} m", setting.place.mode(), setting.seed, setting.vision),
        ),
        ("Length", format!("{:.2} s in {} frames{warmup}", seconds(*reader.ticks().end()), contents.frames)),
        ("Players", format!("up to {} at once", contents.most_players)),
        ("People", if people.is_empty() { "none".to_owned() } else { people.join(", ") }),
        ("Events", format!("{shots} shots, {hits} hits, {deaths} deaths, {captures} captures")),
        ("Beliefs", beliefs),
        ("Size", format!("{bytes} bytes{}", rate.unwrap_or_default())),
        ("State", state),
    ];
    failure::print(&String::from_iter(
        rows.map(|(label, text)| format!("{label:<9}{}\n", printable(&text))),
    ))?;
    match (damage, ending) {
        (Some(error), _) => Err(blame(path, error).into()),
        (None, Ending::Damaged(at)) => Err(blame(path, Error::Damaged(at)).into()),
        _ => Ok(()),
    }
}
