//! A match as its server has it.

use std::collections::BTreeSet;

use beltfire_game::ZoneId;
use beltfire_replay::{Deed, Event, Frame, Setting, Ship, Zone};
use beltfire_sync::Server;

use super::{deed, points, scores};

/// Makes frames of a server's zones. It must look at least once a second, or events are lost.
#[derive(Debug, Default)]
pub struct ServerObserver {
    /// How many facts have been read, by zone.
    seen: Vec<u64>,
}

impl ServerObserver {
    /// The zones that have anyone in them, as of the server's last tick.
    pub fn frame(&mut self, server: &Server) -> Frame {
        let tick = server.tick().0;
        let people =
            BTreeSet::from_iter(server.guests().filter(|it| !it.is_bot).map(|it| (it.zone, it.player)));
        let all = (0..u16::MAX).map(ZoneId).map_while(|id| Some((id, server.zone(id)?, server.arena(id)?)));
        let zones = all.filter_map(|(id, witness, arena)| {
            self.seen.resize(self.seen.len().max(usize::from(id.0) + 1), 0);
            let facts = witness.journal().read(&mut self.seen[usize::from(id.0)]);
            let events = facts.filter_map(|fact| deed(fact, &arena.rules)).map(|deed| Event {
                tick: if let Deed::Fired(shot) = deed { shot.serial.min(tick) } else { tick },
                deed,
            });
            let mut ships = Vec::from_iter(ships(server, id));
            ships.iter_mut().for_each(|ship| ship.is_person = people.contains(&(id, ship.player)));
            ships.sort_by_key(|ship| ship.player);
            let belt = arena.world.belt();
            (!ships.is_empty()).then(|| Zone {
                id,
                setting: Setting::of(&arena.rules, &arena.world),
                scores: scores(belt.and(witness.keeps_score())),
                ships,
                points: belt
                    .map(|it| points(it, &arena.rules, |id| witness.runs_point(id)))
                    .unwrap_or_default(),
                events: events.collect(),
                minds: Vec::new(),
            })
        });
        Frame { tick, zones: zones.collect() }
    }
}

pub(super) fn ships(server: &Server, zone: ZoneId) -> impl Iterator<Item = Ship> {
    server.ships(zone).filter_map(move |(ship, name, look)| {
        let (rules, tick) = (&server.arena(zone)?.rules, server.tick());
        Some(Ship {
            player: ship.player,
            life: ship.life,
            class: ship.outfit.class,
            position: ship.body.position,
            velocity: ship.body.velocity,
            pose: ship.body.pose(),
            health: ship.health / ship.full(rules),
            boosting: ship.boosting,
            invulnerable: ship.is_invulnerable(tick, rules),
            is_waiting: ship.wreck.is_some() && tick < ship.released,
            is_person: false,
            name: name.cloned(),
            look,
        })
    })
}
