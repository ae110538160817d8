//! Bots in a cavern, with no network between them.

use std::sync::Arc;

use beltfire_bots::{Bot, Skill, THINK_TICKS};
use beltfire_game::cavern::{Bout, Stakes, Tuning, opening_site};
use beltfire_game::view::{Bolt, ShipView};
use beltfire_game::{
    Body, Command, Direction, Launch, Life, Moment, PlayerId, Rules, Ship, TICK_SECONDS, Tick, Trajectory,
    View, Weapon,
};
use beltfire_world::cavern::{Cavern, Tile};
use beltfire_world::{Vicinity, World};
use glam::{Quat, Vec3};

/// A bot, and an enemy that holds its command. Neither can die.
struct Range {
    rules: Rules,
    cavern: Cavern,
    world: World,
    bot: Bot,
    ships: [Ship; 2],
    commands: [Command; 2],
    tick: Tick,
    bolts: Vec<Trajectory>,
    /// The bot's shots.
    shots: Vec<Launch>,
    /// By victim: how often each bolt that hit it had bounced.
    hits: [Vec<u8>; 2],
}

impl Range {
    fn new(skill: Skill, seed: u64) -> Self {
        let (rules, cavern) = (Tuning::default().rules(2), Cavern::new(seed, 13));
        let (world, bout) = (World::from(cavern.clone()), Bout::default());
        let ship =
            |player| Ship::new(player, Life(0), opening_site(&cavern, &bout, player), Tick(-1000), 0, &rules);
        let (bot, ships) = (Bot::new(skill, seed, &rules, &world), [0, 1].map(PlayerId).map(ship));
        let (commands, tick, bolts, shots, hits) = Default::default();
        Self { rules, cavern, world, bot, ships, commands, tick, bolts, shots, hits }
    }

    /// The bot faces its enemy along a corridor, so many tiles apart.
    fn facing(skill: Skill, seed: u64, tiles: i32) -> Option<Self> {
        let mut range = Self::new(skill, seed);
        let ahead = |tile: Tile, far| Tile { z: tile.z - far, ..tile };
        let from = range
            .cavern
            .open_tiles()
            .find(|&tile| (0..=tiles).all(|far| range.cavern.is_open(ahead(tile, far))))?;
        range.ships[0].body = Body::new(range.cavern.centre(from), Quat::IDENTITY);
        range.ships[1].body =
            Body::new(range.cavern.centre(ahead(from, tiles)), Quat::from_xyzw(0.0, 1.0, 0.0, 0.0));
        Some(range)
    }

    fn view(&self) -> View {
        let (mut view, [own, other], mut enemy) = (View::default(), &self.ships, ShipView::default());
        (view.now, view.bout) =
            (self.tick.into(), Some(Arc::new(Bout::new(0, 0, Stakes::Open, Tick(-1000)))));
        (view.own.body, view.own.energy, view.own.gun) = (own.body, own.energy, own.gun(&self.rules));
        view.own.reload = (-view.now.seconds_since(own.reloaded())).max(0.0);
        (enemy.player, enemy.position, enemy.velocity) =
            (other.player, other.body.position, other.body.velocity);
        view.ships.push(enemy);
        for path in &self.bolts {
            let (mut bolt, Launch { shooter, tick, weapon, .. }) = (Bolt::default(), path.launch);
            let passage = path.at(view.now.seconds_since(tick) * path.launch.speed(&self.rules));
            (bolt.shooter, bolt.shot, bolt.weapon, bolt.position, bolt.axis) =
                (shooter, tick, weapon, passage.position, passage.axis);
            view.bolts.push(bolt);
        }
        view
    }

    fn step(&mut self) {
        if self.tick.0 % THINK_TICKS == 0 {
            self.commands[0] = self.bot.think(&self.view()).command;
        }
        self.tick = self.tick + 1;
        for (ship, command) in self.ships.iter_mut().zip(&self.commands) {
            let launch = ship.step(self.tick, command, &self.rules, &mut Vicinity::new(&self.world));
            self.shots.extend(launch.filter(|launch| launch.shooter == PlayerId(0)));
            self.bolts.extend(launch.map(|launch| Trajectory::new(launch, &self.rules, &self.world)));
        }
        self.bolts.retain(|path| {
            let (age, victim) =
                (Moment::from(self.tick).seconds_since(path.launch.tick), 1 - path.launch.shooter.0 as usize);
            let hit = path.strikes(
                [age, age + TICK_SECONDS],
                [self.ships[victim].body.position; 2],
                Default::default(),
                &self.rules,
            );
            self.hits[victim].extend(hit.map(|metres| path.at(metres).bounces));
            hit.is_none() && age < path.launch.lifetime(&self.rules)
        });
    }

    fn run(&mut self, seconds: f32) {
        (0..Tick::count(seconds)).for_each(|_| self.step());
    }
}

#[test]
fn every_bot_finds_an_enemy_that_waits_anywhere_in_the_maze() {
    let mut times = Vec::new();
    for seed in 0..60 {
        let mut range = Range::new(Skill::ALL[seed as usize % 3], seed);
        while range.hits[1].is_empty() {
            range.step();
            assert!(
                range.tick.0 < 90 * 60,
                "seed {seed}: still at {:?} in\n{}",
                range.cavern.tile_at(range.ships[0].body.position),
                range.cavern
            );
        }
        times.push(range.tick.0 / 60);
    }

    assert!(times.iter().sum::<i64>() < 60 * 20, "{times:?}");
}

#[test]
fn a_bot_knows_nothing_of_an_enemy_behind_a_wall() {
    let mut ranges = [(); 2].map(|()| Range::new(Skill::Hard, 1));
    ranges[1].ships[1].body.position += Vec3::Y * 500.0;
    while !ranges[0].cavern.sees(ranges[0].ships[0].body.position, ranges[0].ships[1].body.position) {
        ranges.iter_mut().for_each(Range::step);
        assert_eq!(ranges[0].commands, ranges[1].commands);
    }
    assert!(ranges[0].tick.0 > 60 && ranges[0].shots.is_empty());
}

#[test]
fn a_bot_uses_red_from_afar_and_yellow_up_close() {
    for (tiles, weapon) in [(4, Weapon::Ricochet), (1, Weapon::Corkscrew)] {
        let mut range = Range::facing(Skill::Normal, 1, tiles).unwrap();
        range.run(1.0);
        assert_eq!(range.shots[0].weapon, weapon);
    }
}

#[test]
fn a_better_bot_dodges_more() {
    let suffered = |skill| -> usize {
        let ranges = (0..12).filter_map(|seed| Range::facing(skill, seed, 3));
        let hits = ranges.map(|mut range| {
            for _ in 0..600 {
                let [bot, enemy] = range.ships.map(|ship| ship.body);
                let lead = beltfire_game::aim::intercept(
                    bot.position - enemy.position,
                    bot.velocity,
                    &range.ships[1].gun(&range.rules),
                );
                (range.commands[1].fire, range.commands[1].aim) =
                    (true, Direction::new(lead.unwrap_or_default()));
                range.step();
            }
            range.hits[0].len()
        });
        hits.sum()
    };
    let [easy, hard] = [Skill::Easy, Skill::Hard].map(suffered);
    assert!(3 * hard < easy, "{hard} and {easy}");
}

#[test]
fn only_a_hard_bot_banks_shots_round_a_corner() {
    let banked = |skill| -> usize {
        let hits = (0..40).map(|seed| {
            // The enemy is seen in a junction, and backs out of sight down the side passage.
            let mut range = Range::facing(skill, seed, 2)?;
            let junction = range.cavern.tile_at(range.ships[1].body.position);
            (1..=2).all(|far| range.cavern.is_open(Tile { x: junction.x + far, ..junction })).then_some(())?;
            range.ships[1].body.velocity = Vec3::X * 40.0;
            range.commands[1].strafe = beltfire_game::Axis::new(-0.7);
            let mut blind = Vec::new();
            for _ in 0..150 {
                let (before, [bot, enemy]) = (range.shots.len(), range.ships.map(|ship| ship.body.position));
                range.step();
                blind.extend(
                    (range.shots.len() > before && !range.cavern.sees(bot, enemy)).then_some(range.tick),
                );
            }
            Some(range.hits[1].iter().filter(|&&bounces| bounces > 0).count().min(blind.len()))
        });
        hits.flatten().sum()
    };
    let [normal, hard] = [Skill::Normal, Skill::Hard].map(banked);
    assert!(hard >= 5 && normal == 0, "{hard} and {normal}");
}
