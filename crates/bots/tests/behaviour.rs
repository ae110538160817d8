//! One bot flies a real ship among ships and points that the test places.

use beltfire_bots::{Bot, Decision, Skill, THINK_TICKS};
use beltfire_game::belt::{PointState, SURVEY_RANGE};
use beltfire_game::view::{Bolt, Event, Happening, PointView, ShipView};
use beltfire_game::{
    Body, Launch, Life, PlayerId, Request, Rules, Ship, Signal, SignalKind, Team, Tick, View,
};
use beltfire_world::Position;
use beltfire_world::Vicinity;
use beltfire_world::belt::{Belt, PointId, PointKind};
use glam::{Quat, Vec3};

const OPEN_SPACE: Position = Position::from_metres(0, 2500, 0);

struct Arena {
    bot: Bot,
    ship: Ship,
    view: View,
    rules: Rules,
    belt: Belt,
    around: Vicinity,
    tick: Tick,
    /// Points that the bot's team holds.
    held: Vec<PointId>,
    shots: Vec<Launch>,
    signals: Vec<Signal>,
    damage: f32,
}

impl Arena {
    fn new(skill: Skill, seed: u64) -> Self {
        let (rules, belt) = (Rules::default(), Belt::new(seed, 9));
        let ship = Ship::spawn(PlayerId(2), Life(0), Tick(-1000), 0, &rules, &belt);
        let world = belt.clone().into();
        let (bot, around) = (Bot::new(skill, seed, &rules, &world), Vicinity::new(&world));
        let (held, shots, signals) = Default::default();
        Self {
            bot,
            ship,
            view: View::default(),
            rules,
            around,
            belt,
            tick: Tick(0),
            held,
            shots,
            signals,
            damage: 0.0,
        }
    }

    fn in_open_space(skill: Skill, seed: u64) -> Self {
        let mut arena = Self::new(skill, seed);
        arena.ship.body = Body::new(OPEN_SPACE, Quat::IDENTITY);
        arena
    }

    fn think(&mut self) -> Decision {
        let own = &mut self.view.own;
        (own.player, own.body, own.health, own.energy) =
            (self.ship.player, self.ship.body, self.ship.health, self.ship.energy);
        self.view.now = self.tick.into();
        let points = self.belt.points_near(self.ship.body.position, SURVEY_RANGE).map(|(id, position)| {
            let mut state = PointState::default();
            state.owner = self.held.contains(&id).then_some(Team::from(0));
            PointView { id, position, state }
        });
        self.view.points = points.collect();
        let decision = self.bot.think(&self.view);
        if let Some(&Request::Signal(signal)) =
            decision.requests.iter().find(|request| matches!(request, Request::Signal(_)))
        {
            self.signals.push(signal);
        }
        for _ in 0..THINK_TICKS {
            self.tick = self.tick + 1;
            let before = self.ship.health;
            self.shots.extend(self.ship.step(self.tick, &decision.command, &self.rules, &mut self.around));
            self.damage += (before - self.ship.health).max(0.0);
        }
        for ship in &mut self.view.ships {
            ship.position += ship.velocity * 0.1;
        }
        decision
    }

    fn run(&mut self, seconds: u32) {
        for _ in 0..seconds * 10 {
            self.think();
        }
    }

    fn at(&self) -> Option<PointId> {
        self.around.point_at(self.ship.body.position)
    }

    fn add_enemy(&mut self, position: Position, velocity: Vec3) {
        let mut enemy = ShipView::default();
        (enemy.player, enemy.team, enemy.position, enemy.velocity) =
            (PlayerId(1), Team::from(1), position, velocity);
        self.view.ships.push(enemy);
    }
}

#[test]
fn flies_to_its_point_stays_in_it_and_moves_the_squad_on_once_it_is_won() {
    let mut arena = Arena::new(Skill::Normal, 1);
    let home = arena.belt.upgrade_point(0);
    arena.run(14);
    for _ in 0..6 {
        arena.run(1);
        assert_eq!(arena.at(), Some(home));
    }
    assert!(arena.signals.is_empty());

    arena.held.push(home);
    arena.run(3);
    assert_eq!(arena.at(), Some(home), "it guards the point for a while");
    arena.run(35);
    assert_eq!(
        arena.signals.last(),
        Some(&Signal { kind: SignalKind::Capture, at: arena.belt.position_of(arena.at().unwrap()) })
    );
    assert_ne!(arena.at(), Some(home));
}

#[test]
fn answers_a_call_for_help() {
    let mut arena = Arena::new(Skill::Normal, 2);
    arena.think();
    let point = arena.belt.upgrade_point(3);
    let event = Event::Signalled {
        from: PlayerId(4),
        signal: Signal { kind: SignalKind::Help, at: arena.belt.position_of(point) },
    };
    arena.view.events.push(Happening { serial: 1, at: arena.view.now, event });
    arena.run(29);
    assert_eq!(arena.at(), Some(point));
}

#[test]
fn gives_up_a_point_that_it_cannot_take_when_the_next_offensive_starts() {
    let mut arena = Arena::new(Skill::Normal, 1);
    let rows = [29, 30, 30].map(|seconds| {
        arena.run(seconds);
        arena.at().map(|point| point.cell().z.rem_euclid(2))
    });
    assert_eq!(rows, [Some(0), Some(1), Some(0)]);
}

#[test]
fn crosses_the_belt_at_speed_with_hardly_a_scratch() {
    let mut damage = 0.0;
    for seed in 0..6 {
        let mut arena = Arena::new(Skill::Normal, seed);
        for _ in 0..120 {
            arena.run(1);
            if let Some(point) = arena.at() {
                arena.held = vec![point];
            }
        }
        assert!(arena.signals.len() >= 3, "it kept travelling: {:?}", arena.signals);
        damage += arena.damage;
    }
    assert!(damage < 30.0, "{damage} health lost in twelve minutes");
}

#[test]
fn leads_a_crossing_target_and_skill_tells() {
    let hit_shares = [Skill::Easy, Skill::Normal, Skill::Hard].map(|skill| {
        let (mut hits, mut shots) = (0, 0);
        for seed in 0..20 {
            let mut arena = Arena::in_open_space(skill, seed);
            let (start, velocity) = (OPEN_SPACE + Vec3::new(-100.0, 0.0, -300.0), Vec3::X * 80.0);
            arena.add_enemy(start, velocity);
            arena.run(4);
            assert!(arena.shots[0].tick.0 >= 12, "no bot fires within 200 ms of sighting");
            let at = |tick: Tick| start + velocity * (tick.0 as f32 / 60.0);
            hits += arena
                .shots
                .iter()
                .filter_map(|s| {
                    beltfire_game::Trajectory::new(*s, &arena.rules, &arena.belt.clone().into()).strikes(
                        [0.0, 1.0],
                        [at(s.tick), at(s.tick + 60)],
                        Default::default(),
                        &arena.rules,
                    )
                })
                .count();
            shots += arena.shots.len();
        }
        hits as f32 / shots as f32
    });
    let [easy, normal, hard] = hit_shares;
    assert!(easy > 0.05 && normal > easy * 1.5 && hard > normal * 1.5 && hard > 0.85, "{hit_shares:?}");
}

#[test]
fn dodges_fire_that_is_aimed_at_it_and_no_other() {
    for (miss, dodges) in [(0.0, true), (200.0, false)] {
        let mut arena = Arena::in_open_space(Skill::Normal, 1);
        let strafed = (0..8).any(|_| {
            let mut bolt = Bolt::default();
            (bolt.shooter, bolt.direction) = (PlayerId(1), Vec3::Z);
            bolt.position = arena.ship.body.position + Vec3::new(miss, 0.0, -200.0);
            arena.view.bolts = vec![bolt];
            arena.think().command.strafe.0 != 0
        });
        assert_eq!(strafed, dodges);
    }
}

#[test]
fn retreats_to_a_regenerator_and_leaves_it_whole() {
    let mut arena = Arena::new(Skill::Easy, 3);
    arena.run(15);
    arena.ship.health = 20.0;
    let mut kinds = vec![];
    for _ in 0..350 {
        arena.think();
        kinds.extend(arena.at().map(PointId::kind));
    }
    kinds.dedup();
    assert_eq!(kinds, [PointKind::Upgrade, PointKind::Regenerator, PointKind::Upgrade]);
    assert!(arena.ship.health >= 95.0);
}

#[test]
fn breaks_off_a_fight_that_goes_nowhere() {
    let mut arena = Arena::in_open_space(Skill::Hard, 1);
    arena.add_enemy(OPEN_SPACE, Vec3::ZERO);
    let first_boost = (0..100).filter(|_| {
        // The enemy stays on its tail, however it turns.
        arena.view.ships[0].position = arena.ship.body.position + arena.ship.body.forward() * -100.0;
        arena.think().command.boost
    });
    assert!(first_boost.into_iter().any(|thought| (70..75).contains(&thought)));
}
