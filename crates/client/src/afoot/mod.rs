//! Life in a universe, frame by frame: what is in reach, where a quest points, building, and what the keys ask of the
//! realm. The HUD and the field book show what is worked out here.

mod goal;
mod mason;
pub(crate) mod quick;
mod reach;
mod shoulder;
mod toasts;
mod tutor;

use beltfire_game::planets::{self, Dossier, Exit, Quest, QuestId};
use beltfire_game::{Request, View};
use beltfire_sync::Arena;
use beltfire_world::Position;
use beltfire_world::belt::{Belt, Cell, Gate, GateKind};
use beltfire_world::planet::{Land, Planet, Touched};
use glam::Vec3;

pub(crate) use self::goal::{Goal, planet_of};
pub(crate) use self::mason::Mason;
pub(crate) use self::reach::{Reach, Thing};
pub(crate) use self::shoulder::{Shoulder, bearing, shortest};
pub(crate) use self::toasts::{Toast, Toasts};
use self::tutor::Tutor;
use crate::desk::{Desk, Mode};
use crate::eye::Eye;
use crate::input::Action;
use crate::stage::planet::Pointing;

/// The keys of the quick bar.
pub(crate) const SLOTS: [Action; 9] = {
    use Action::*;
    [Slot1, Slot2, Slot3, Slot4, Slot5, Slot6, Slot7, Slot8, Slot9]
};
/// Seconds between two loads, with some to spare for a request that is held up, and between two pick-ups.
const GATHERING: f32 = planets::Action::GATHER_SECONDS + 0.08;
const PICKING: f32 = 0.4;

#[derive(Debug, Default)]
pub(crate) struct Outing {
    /// The planet that the player is on, if any.
    pub(crate) land: Option<Land>,
    pub(crate) reach: Option<Reach>,
    pub(crate) goal: Option<Goal>,
    pub(crate) exit: Option<Exit>,
    /// In a belt: the nearest station and the nearest mouth.
    pub(crate) gates: Vec<Gate>,
    pub(crate) mason: Mason,
    pub(crate) toasts: Toasts,
    pub(crate) tutor: Tutor,
    pub(crate) advice: Option<String>,
    /// The quest that the player has chosen to follow.
    pub(crate) tracked: Option<QuestId>,
    /// Seconds until the next load or pick-up, and whether one was asked for meanwhile.
    rest: f32,
    is_wanted: bool,
}

impl Outing {
    pub(crate) fn planet(&self) -> Option<&Planet> {
        self.land.as_ref().map(Land::planet)
    }

    /// The chosen one while it lasts, or else the first.
    pub(crate) fn quest<'a>(&self, dossier: &'a Dossier) -> Option<&'a Quest> {
        dossier.quests.iter().find(|quest| Some(quest.id) == self.tracked).or(dossier.quests.first())
    }

    /// What the scene should mark.
    pub(crate) fn pointing(&self) -> Pointing {
        let in_reach = self.reach.as_ref().and_then(|reach| match reach.thing {
            Thing::Prop(prop) => Some(Touched::Prop(prop)),
            Thing::Piece(tile, spot) => Some(Touched::Piece(tile, spot)),
            _ => None,
        });
        Pointing {
            preview: self
                .mason
                .plan
                .map(|plan| (plan.site.tile, plan.spot, plan.piece, plan.verdict.is_ok())),
            target: self.mason.aimed_at.map(|(tile, spot, _)| Touched::Piece(tile, spot)).or(in_reach),
            is_building: self.mason.is_on,
        }
    }

    /// How far the next load has come, from 0 to 1.
    pub(crate) fn effort(&self) -> Option<f32> {
        (self.rest > 0.0).then(|| 1.0 - self.rest / GATHERING)
    }

    /// Takes in a frame, and gives what its keys ask for.
    pub(crate) fn step(
        &mut self,
        view: &View,
        arena: &Arena,
        eye: &Eye,
        desk: &Desk,
        seconds: f32,
    ) -> Vec<Request> {
        let (is_alive, planet) = (view.own.wreck.is_none(), arena.world.planet());
        if self.planet() != planet {
            (self.land, self.mason.is_on) = (planet.map(Land::new), false);
        }
        view.dossier.iter().for_each(|dossier| self.toasts.step(&dossier.notes, seconds));
        self.exit = is_alive.then(|| Exit::at(view.own.body.position, &arena.rules, &arena.world)).flatten();
        let belt = arena.world.belt().filter(|_| arena.rules.gates && is_alive);
        self.gates = belt.map_or_else(Vec::new, |belt| nearest_gates(belt, view.own.body.position));
        (self.reach, self.goal, self.advice, self.rest) = (None, None, None, (self.rest - seconds).max(0.0));
        let is_playing = desk.mode == Mode::Flying && is_alive;
        self.mason.is_on = is_alive && self.mason.is_on != (is_playing && desk.pressed(Action::Build));
        if self.mason.is_on && is_playing {
            self.mason.choose(desk);
        }
        let Some(land) = &mut self.land else { return Vec::new() };
        land.furnish(&view.scenery.buildings);
        self.mason.survey(view, land, eye);
        let Some((planet, dossier)) = planet.zip(view.dossier.as_deref()).filter(|_| is_alive) else {
            return Vec::new();
        };
        self.reach = reach::find(view, &arena.rules, planet, eye.camera.orientation * Vec3::NEG_Z);
        self.goal = self.quest(dossier).and_then(|quest| Goal::of(quest.marker?, view, planet));
        if !is_playing {
            self.is_wanted = false;
            return Vec::new();
        }
        self.tutor.step(view, desk, seconds);
        let is_taught = desk.preferences.prompts && !self.mason.is_on;
        self.advice = self.tutor.advice(view, planet, self.goal.as_ref(), desk).filter(|_| is_taught);
        let handiwork = if self.mason.is_on { self.mason.action(desk) } else { quick::action(dossier, desk) };
        handiwork.into_iter().chain(self.interaction(desk)).map(Request::Act).collect()
    }

    /// A tap that comes too soon after a load counts when the next is due.
    fn interaction(&mut self, desk: &Desk) -> Option<planets::Action> {
        let thing = self.reach.as_ref().map_or(Thing::Idle, |reach| reach.thing);
        self.is_wanted = thing.repeats() && (self.is_wanted || desk.pressed(Action::Interact));
        if !thing.repeats() {
            return thing.action().filter(|_| desk.pressed(Action::Interact));
        }
        let is_due = self.rest == 0.0 && (self.is_wanted || desk.held(Action::Interact));
        if is_due {
            (self.rest, self.is_wanted) =
                (if matches!(thing, Thing::Prop(_)) { GATHERING } else { PICKING }, false);
        }
        thing.action().filter(|_| is_due)
    }
}

/// Within this range the camera's surroundings hold the cells, which keeps it quick.
fn nearest_gates(belt: &Belt, here: Position) -> Vec<Gate> {
    let gates: Vec<_> = belt.gates_near(here, Cell::SIDE).collect();
    let nearest = |kind| {
        let gates = gates.iter().filter(|gate| gate.kind == kind);
        gates.min_by_key(|gate| gate.position.distance(here) as u32).copied()
    };
    [GateKind::Station, GateKind::Mouth].into_iter().filter_map(nearest).collect()
}
