//! A bout in a cavern, on every network.

use beltfire_game::cavern::{Tuning, Vote};
use beltfire_game::view::{Event as Told, OwnShip};
use beltfire_game::{Axis, Class, Direction, Outfit, PlayerId, Request, Ware, Weapon, aim};
use beltfire_sync::{Refusal, Standing};
use beltfire_world::Position;
use beltfire_world::cavern::{Cavern, Routes, Tile};
use glam::Vec3;

use crate::table::{Setup, Table, on_every_network};

impl Setup {
    pub(crate) fn in_cavern(self, kills: u8) -> Self {
        let mut tuning = Tuning::default();
        tuning.kills = kills;
        Self { rules: tuning.rules(self.players), ..self }
    }
}

impl Table {
    pub(crate) fn cavern(&mut self, index: usize) -> Cavern {
        self.seat(index).arena().unwrap().world.cavern().unwrap().clone()
    }

    fn place(&self, index: usize) -> Position {
        self.view(index).own.body.position
    }

    /// Thrusts along the shortest way to a place, with the nose toward another, and says whether it has stopped there.
    fn head_for(&mut self, index: usize, goal: Position, look: Position) -> bool {
        let (cavern, body) = (self.cavern(index), self.view(index).own.body);
        let next = Routes::to(&cavern, [cavern.tile_at(goal)]).way(cavern.tile_at(body.position)).next();
        let offset = next.map_or(goal, |tile| cavern.centre(tile)) - body.position;
        let thrust = body.attitude.conjugate() * (offset * 0.06 - body.velocity * 0.025);
        self.press(index, |command| {
            [command.strafe, command.lift, command.thrust] = [thrust.x, thrust.y, -thrust.z].map(Axis::new);
            aim::steer(command, body.attitude, look - body.position);
        });
        goal.within(body.position, 1.0) && body.velocity.length() < 1.0
    }

    /// Puts the first two ships in these tiles, with the first facing a third tile.
    fn arrange(&mut self, tiles: [Tile; 3]) {
        let [first, second, look] = tiles.map(|tile| self.cavern(0).centre(tile));
        // They keep to different heights on the way, so that they do not meet.
        for lift in [Vec3::Y * 8.0, Vec3::ZERO] {
            self.until(60.0, |table| {
                table.head_for(0, first + lift, look) & table.head_for(1, second + -lift, first)
            });
        }
        (0..2).for_each(|index| self.press(index, |_| {}));
        self.run(0.5, |_| {});
    }

    /// Has one ship seek out another that waits, and shoot it down.
    pub(crate) fn hunt(&mut self, index: usize, prey: usize) {
        self.hunt_until(index, prey, |prey| prey.wreck.is_some());
    }

    pub(crate) fn hunt_until(&mut self, index: usize, prey: usize, is_done: fn(&OwnShip) -> bool) {
        self.until(60.0, |table| {
            let (here, there) = (table.place(index), table.place(prey));
            if here.within(there, 50.0) && table.cavern(index).sees(here, there) {
                table.shoot(index, table.view(prey).own.player.0);
            } else {
                table.head_for(index, there, there);
            }
            is_done(&table.view(prey).own)
        });
        self.press(index, |_| {});
        self.run(0.7, |_| {});
    }

    fn scores(&self, index: usize) -> Vec<(u32, u32, u32)> {
        self.view(index).bout.unwrap().entrants.iter().map(|it| (it.player.0, it.kills, it.deaths)).collect()
    }
}

const fn tile(x: i32, z: i32) -> Tile {
    Tile { x, z }
}

#[test]
fn a_duel_is_fought_won_and_played_again_on_the_map_that_was_voted_for() {
    on_every_network(2, |setup| {
        let mut table = setup.in_cavern(2).lossy().start();
        table.run(2.0, |_| {});
        table.hunt(1, 0);
        let wreck = table.view(0).own;
        assert_eq!((wreck.health, table.told(1, |told| matches!(told, Told::Hit { .. }))), (30.0, 3));
        assert!(!table.cavern(0).sees(wreck.body.position, table.place(1)));
        assert_eq!([table.scores(0), table.scores(1)], [[(1, 1, 0), (0, 0, 1)]; 2]);

        table.run(3.0, |_| {});
        table.hunt(1, 0);
        assert_eq!(table.view(0).bout.unwrap().verdict.unwrap().winner, Some(PlayerId(1)));
        table.seat(0).request(Request::Vote(Vote::NewMap));
        table.run(4.0, |_| {});
        assert_eq!(table.view(1).bout.unwrap().number, 0, "it waits for the other vote");
        table.seat(1).request(Request::Vote(Vote::Either));
        table.run(2.0, |_| {});
        assert!(table.cavern(0) == table.cavern(1) && table.cavern(0).seed() != 1);
        assert_eq!(table.scores(0), [(0, 0, 0), (1, 0, 0)]);

        table.seat(0).request(Request::Refit(Outfit::new(Class::Gunship, Weapon::Pulse)));
        table.run(3.5, |_| {});
        assert_eq!(table.view(0).own.health, 40.0);
        table.hunt(0, 1);
        assert_eq!(table.scores(1), [(0, 1, 0), (1, 0, 1)]);
        assert_eq!([0, 1].map(|index| table.view(index).purse.credits), [0; 2]);
    });
}

/// Along the top of the map, and round the corner at its end.
const ROUND_A_CORNER: [Tile; 3] = [tile(9, 1), tile(11, 2), tile(11, 1)];

#[test]
fn a_bolt_goes_round_a_corner_and_never_hurts_its_shooter() {
    on_every_network(2, |setup| {
        let mut table = setup.in_cavern(10).start();
        table.arrange(ROUND_A_CORNER);
        let (here, there) = (table.place(0), table.place(1));
        assert!(!table.cavern(0).sees(here, there + Vec3::Z * 6.0));
        let fire = |table: &mut Table, aim: Vec3| {
            table.press(0, |command| (command.fire, command.aim) = (true, Direction::new(aim)));
            table.run(0.1, |_| {});
            table.press(0, |_| {});
            let mut bounces = 0;
            table.run(3.0, |table| {
                bounces = table.view(1).bolts.iter().fold(bounces, |most, bolt| most.max(bolt.bounces))
            });
            bounces
        };
        // The victim's image is in the wall to the north, which is half a tile from the shooter.
        let image = (there - here) * Vec3::new(1.0, 1.0, -1.0) + Vec3::NEG_Z * 36.0;
        assert!(fire(&mut table, image) >= 1, "the victim sees it come");
        assert_eq!(table.view(1).own.health, 20.0);
        fire(&mut table, Vec3::X);
        assert_eq!([0, 1].map(|index| table.view(index).own.health), [30.0, 20.0]);
    });
}

#[test]
fn ships_bounce_off_each_other() {
    on_every_network(2, |setup| {
        let mut table = setup.in_cavern(10).start();
        table.arrange([tile(5, 1), tile(7, 1), tile(7, 1)]);
        let (start, mut nearest) = (table.place(1), f32::MAX);
        table.press(0, |command| command.thrust = Axis::new(1.0));
        table.run(2.2, |table| nearest = nearest.min(table.place(0).distance(table.place(1))));
        assert!(
            nearest > 4.0 && table.place(1).distance(start) > 10.0,
            "{nearest}, {}",
            table.place(1).distance(start)
        );
        assert_eq!([0, 1].map(|index| table.view(index).own.health), [30.0; 2]);
    });
}

#[test]
fn a_server_sends_nothing_of_an_enemy_that_walls_hide_and_has_it_there_before_it_shows() {
    let mut table = Setup { round_trip_ms: 200, ..Setup::on("server", 2) }.in_cavern(10).start();
    table.arrange([tile(11, 10), tile(1, 10), tile(11, 1)]);
    table.press(1, |command| (command.alt_fire, command.roll) = (true, Axis::new(1.0)));
    let updates = table.seat(0).journal().ship_updates();
    table.run(3.0, |table| assert!(table.view(0).ships.is_empty() && table.view(0).bolts.is_empty()));
    assert_eq!(table.seat(0).journal().ship_updates(), updates);

    let (cavern, mut seen, mut unsent) = (table.cavern(0), 0, 0);
    let tiles = Vec::from_iter(cavern.open_tiles());
    for leg in 0..30 {
        let goals = [7, 23].map(|stride| cavern.centre(tiles[leg * stride % tiles.len()]));
        table.run(4.0, |table| {
            (0..2).for_each(|index| _ = table.head_for(index, goals[index], goals[index]));
            let is_sent = table.view(0).ship(PlayerId(1)).is_some();
            let is_in_sight = cavern.sees(table.place(0), table.place(1));
            assert!(is_sent || !is_in_sight);
            assert!(table.view(0).ships.iter().all(|ship| cavern.contains(ship.position)));
            (seen, unsent) = (seen + u32::from(is_in_sight), unsent + u32::from(!is_sent));
        });
    }
    assert!(seen > 500 && unsent > 1_500, "{seen} and {unsent} frames");
}

#[test]
fn sixteen_are_all_enemies_with_no_parties_or_wares_and_a_seventeenth_is_refused() {
    let mut table = Setup { capacity: 64, credits: 500, ..Setup::on("server", 16) }.in_cavern(10).start();
    table.connect(None, |client| client);
    for request in [Request::Buy(Ware::Plating), Request::JoinParty(1), Request::JoinTeam(3.into())] {
        table.ask(8, request);
    }
    assert!(matches!(table.client(16).standing(), Standing::Refused(Refusal::Full(_))));
    let view = table.view(8);
    assert_eq!(
        (view.own.player, view.own.full, view.purse.credits, view.party.mates.len()),
        (PlayerId(8), 30.0, 500, 0)
    );
    // These two have the same colour.
    table.hunt(8, 0);
    assert_eq!((table.scores(3).len(), table.scores(3)[0].0), (16, 8));
}

#[test]
fn the_score_outlasts_any_peer() {
    on_every_network(4, |setup| {
        let has_no_centre = !["server", "relay"].contains(&setup.net.as_str());
        for lost in [2, 3].into_iter().filter(|_| has_no_centre) {
            let mut table = setup.clone().in_cavern(10).start();
            table.run(2.0, |_| {});
            table.hunt(lost, 0);
            table.hunt(0, 1);
            let others = |table: &Table| Vec::from_iter(table.scores(1).into_iter().filter(|row| row.0 < 2));
            let before = others(&table);
            table.simulation.crash(table.hosts[lost]);
            table.run(35.0, |_| {});
            assert!(
                table.scores(0).len() == 3 && others(&table) == before && before.iter().any(|row| row.1 > 0)
            );
        }
    });
}
