//! Whom a colonist fights: what it is hunting, what hunts it, and people who have shot first.

use beltfire_game::aim::intercept;
use beltfire_game::planets::{EYES, Look, Species, Temper, may_harm};
use beltfire_game::view::{Event, ShipView};
use beltfire_game::{Command, Direction, PlayerId, View};
use beltfire_world::Draw;
use beltfire_world::planet::Land;
use glam::Vec3;

use super::{Errand, Scene};
use crate::skill::{Reflexes, Tremor};
use crate::{Skill, THINK_SECONDS};

/// The seconds for which it answers a hit, and for which it chases one creature.
const ANGER: f32 = 7.0;
const CHASE: f32 = 30.0;
/// It takes on a fierce creature that is so near, in metres.
const WARY: f32 = 14.0;

#[derive(Debug)]
pub(super) struct Fight {
    skill: Skill,
    tremor: Tremor,
    events_seen: u64,
    /// Who last hit it, and for how many more seconds that matters.
    attacker: Option<(PlayerId, f32)>,
    /// Whom it is after, and for how many seconds it has been.
    quarry: Option<(PlayerId, f32)>,
    /// The last few that it gave up on.
    escaped: [Option<PlayerId>; 4],
    /// Whom to shoot at in this thought.
    target: Option<ShipView>,
    is_sighted: bool,
    /// Where to step to get a clear shot past someone.
    sidestep: Option<Vec3>,
}

fn species(view: &View, creature: &ShipView) -> Option<Species> {
    match view.scenery.looks.get(&creature.player) {
        Some(&Look::Creature(species)) => Some(species),
        _ => None,
    }
}

impl Fight {
    pub(super) fn new(skill: Skill) -> Self {
        let tremor = Tremor::default();
        Self {
            skill,
            tremor,
            events_seen: 0,
            attacker: None,
            quarry: None,
            escaped: [None; 4],
            target: None,
            is_sighted: false,
            sidestep: None,
        }
    }

    /// A person's hit from beside a creature was most likely meant for that, and is forgiven.
    pub(super) fn notice(&mut self, view: &View) {
        self.sidestep = self.sidestep.filter(|_| self.target.is_some());
        self.target = None;
        self.attacker = self.attacker.map(|(who, left)| (who, left - THINK_SECONDS)).filter(|it| it.1 > 0.0);
        for happening in view.events_after(&mut self.events_seen) {
            if let Event::Hit { shooter, victim, .. } = happening.event
                && victim == view.own.player
                && (Species::owns(shooter)
                    || !view.creatures.iter().any(|it| it.position.within(view.own.body.position, WARY)))
            {
                self.attacker = Some((shooter, ANGER));
            }
        }
    }

    pub(super) fn defend(&mut self, scene: Scene<'_>) -> Option<Errand> {
        let Scene { view, planet, feet, .. } = scene;
        (!view.scenery.shelters(planet, feet)).then_some(())?;
        let is_open = |it: &&ShipView| {
            let is_sheltered = view.scenery.shelters(planet, it.position.place());
            may_harm(planet, [view.own.player, it.player], [false, is_sheltered])
                && !self.escaped.contains(&Some(it.player))
        };
        let mut everyone = view.creatures.iter().chain(&view.ships);
        let attacker =
            self.attacker.and_then(|(who, _)| everyone.find(|it| it.player == who)).filter(is_open);
        let is_menace = |it: &&ShipView| {
            it.position.within(view.own.body.position, WARY)
                && species(view, it).is_some_and(|it| it.temper() == Temper::Fierce)
        };
        let foe =
            attacker.or_else(|| nearest(view, view.creatures.iter().filter(is_menace).filter(is_open)))?;
        Some(self.pursue(scene, foe))
    }

    /// Goes for a creature of a species, or of any that it can catch and beat.
    pub(super) fn hunt(&mut self, scene: Scene<'_>, wanted: Option<Species>) -> Option<Errand> {
        let view = scene.view;
        let is_game = |it: &&ShipView| {
            let fits = |species| wanted.map_or(species != Species::Tusker, |wanted| wanted == species);
            !self.escaped.contains(&Some(it.player)) && species(view, it).is_some_and(fits)
        };
        // One that runs is worth a longer walk to avoid, and the one that it is after a longer walk to keep.
        let trouble = |it: &ShipView| {
            let is_shy = species(view, it).is_some_and(|it| it.temper() == Temper::Shy);
            let is_chased = self.quarry.is_some_and(|quarry| quarry.0 == it.player);
            (it.position - view.own.body.position).length() + 90.0 * f32::from(is_shy)
                - 25.0 * f32::from(is_chased)
        };
        let prey = view.creatures.iter().filter(is_game).min_by(|a, b| trouble(a).total_cmp(&trouble(b)))?;
        Some(self.pursue(scene, prey))
    }

    pub(super) fn give_up(&mut self) {
        if let Some((quarry, _)) = self.quarry.take() {
            self.escaped.rotate_right(1);
            self.escaped[0] = Some(quarry);
        }
    }

    pub(super) fn has_target(&self) -> bool {
        self.target.is_some()
    }

    fn pursue(&mut self, scene: Scene<'_>, foe: &ShipView) -> Errand {
        let chased = self.quarry.filter(|it| it.0 == foe.player).map_or(0.0, |it| it.1 + THINK_SECONDS);
        (self.quarry, self.target) = (Some((foe.player, chased)), Some(*foe));
        if chased > CHASE {
            self.give_up();
        }
        let range = if self.is_sighted { (scene.view.own.gun.range * 0.6).min(15.0) } else { 1.5 };
        self.sidestep.take().map_or(Errand::go(foe.position.place(), range), |aside| Errand::go(aside, 0.5))
    }

    /// Gives the aim, if there is something to shoot at.
    pub(super) fn shoot(
        &mut self,
        command: &mut Command,
        scene: Scene<'_>,
        land: &Land,
        draw: &mut Draw,
    ) -> Option<Direction> {
        let (own, target) = (&scene.view.own, self.target?);
        let eyes = own.body.position.place() + Vec3::Y * EYES;
        let way = target.position.place() - eyes;
        // The aim stands until the next thought, so it is taken for the middle of that time.
        let drift = (target.velocity - own.body.velocity) * THINK_SECONDS / 2.0;
        let lead = intercept(way + drift + target.velocity * scene.view.delay, target.velocity, &own.gun);
        self.is_sighted = way.length() < 35.0
            && lead.is_some()
            && !scene.view.scenery.shelters(scene.planet, scene.feet)
            && land.trace(eyes, way).is_none();
        let lead = lead.filter(|_| self.is_sighted)?;
        // It holds its fire while someone whom it could hurt is beside it or near the line, and steps away from them.
        let (ahead, right) = (lead.normalize_or(Vec3::X), lead.cross(Vec3::Y).normalize_or(Vec3::X));
        let mut others = scene
            .view
            .ships
            .iter()
            .filter(|it| it.player != target.player)
            .map(|it| (it.player, it.position.place() - eyes));
        let can_hurt = !scene.planet.id().is_capital();
        let obstacle = others.find(|(_, to)| {
            can_hurt && (-1.0..lead.length() + 3.0).contains(&to.dot(ahead)) && to.dot(right).abs() < 1.3
        });
        self.sidestep = obstacle.map(|(other, to)| {
            let goes_right = if to.dot(right).abs() < 0.4 { own.player < other } else { to.dot(right) < 0.0 };
            scene.feet + right * if goes_right { 7.0 } else { -7.0 }
        });
        command.fire = obstacle.is_none() && self.quarry.is_some_and(|it| it.1 >= self.skill.reaction());
        Some(self.tremor.aim(ahead, self.skill, draw))
    }
}

fn nearest<'a>(view: &View, among: impl Iterator<Item = &'a ShipView>) -> Option<&'a ShipView> {
    let distance = |it: &ShipView| (it.position - view.own.body.position).length_squared();
    among.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
