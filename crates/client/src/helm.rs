//! What must follow every tick and not every frame: the camera, the lock, and the command that comes of them.
//!
//! Online, ticks come on the network's thread, so the window shares this with it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use beltfire_assembly::Game;
use beltfire_game::{Command, PlayerId, View};
use beltfire_render::Camera;
use beltfire_sync::Arena;
use beltfire_world::World;
use beltfire_world::belt::{Belt, Surroundings};
use beltfire_world::planet::Planet;
use glam::{Vec2, Vec3};

use crate::afoot::Shoulder;
use crate::assist::Target;
use crate::chase::Chase;
use crate::eye::Eye;
use crate::gaze::Gaze;
use crate::input::{self, Action, Input};
use crate::perch::Perch;

/// How much wider the field of view is in a cavern, where fights are close, in degrees.
const TUNNEL_FOV: f32 = 10.0;

#[derive(Default)]
pub(crate) struct Helm {
    pub(crate) input: Input,
    /// The screen's width over its height.
    pub(crate) aspect: f32,
    around: Option<(Belt, Surroundings)>,
    pub(crate) chase: Chase,
    pub(crate) gaze: Gaze,
    pub(crate) perch: Perch,
    shoulder: Option<Shoulder>,
    /// Whether the trigger sets pieces down, and so must not fire.
    pub(crate) is_building: bool,
    locked: Option<PlayerId>,
}

pub(crate) struct SharedHelm(Arc<Mutex<Helm>>);

impl SharedHelm {
    pub(crate) fn of(game: &mut dyn Game) -> Self {
        let ours = Self(Arc::new(Mutex::new(Helm { aspect: 1.0, ..Helm::default() })));
        let theirs = Self(ours.0.clone());
        game.steer_with(Box::new(move |view, arena| theirs.lock().steer(view, arena)));
        ours
    }

    /// A tick waits for this, so it must be let go of before the game is asked anything.
    pub(crate) fn lock(&self) -> MutexGuard<'_, Helm> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Helm {
    /// Where the pilot looks from, and at whom.
    pub(crate) fn sight(&mut self, view: &View, arena: &Arena, cursor: Vec2) -> (Eye, Option<Target>) {
        match &arena.world {
            World::Belt(belt) => {
                self.around.take_if(|(was, _)| was != belt);
                let (_, around) = self.around.get_or_insert_with(|| (belt.clone(), Surroundings::new(belt)));
                around.follow(view.own.wreck.map_or(view.own.body.position, |wreck| wreck.position));
                let eye = self.chase.eye(view, &arena.rules, around, self.aspect);
                (eye, Target::choose(view, around, &eye, cursor, self.locked))
            }
            World::Planet(planet) => {
                let shoulder = Shoulder::on(&mut self.shoulder, planet, view);
                let (position, orientation) = shoulder.place(view, &self.input, self.gaze.is_passenger);
                let camera = Camera { orientation, fov_y: self.chase.lens.fov_y(), aspect: self.aspect };
                let eye = Eye { position, camera, velocity: Vec3::ZERO };
                (eye, shoulder.aim(view, &eye, self.input.is_by_gamepad).1)
            }
            World::Cavern(cavern) => {
                let gaze = self.gaze.at(view, &arena.rules, &self.input);
                let (position, orientation) = self.perch.place(view, gaze, cavern);
                let camera = Camera {
                    orientation,
                    fov_y: self.chase.lens.fov_y() + TUNNEL_FOV.to_radians(),
                    aspect: self.aspect,
                };
                let eye = Eye { position, camera, velocity: view.own.body.velocity };
                (eye, Target::in_cavern(view, cavern, &eye, self.input.is_by_gamepad))
            }
        }
    }

    /// Turns the view by so many radians to the right and up.
    pub(crate) fn turn(&mut self, by: Vec2) {
        match &mut self.shoulder {
            Some(shoulder) => shoulder.turn(by),
            None => self.gaze.turn(by),
        }
    }

    fn walk(&mut self, view: &View, arena: &Arena, planet: &Planet) -> Command {
        Shoulder::on(&mut self.shoulder, planet, view).step(view, &self.input, self.gaze.is_passenger);
        let (eye, _) = self.sight(view, arena, Vec2::ZERO);
        let shoulder = self.shoulder.as_ref().filter(|_| !self.is_building && self.input.is_on(Action::Fire));
        let aim = shoulder.map(|shoulder| shoulder.aim(view, &eye, self.input.is_by_gamepad).0);
        let command = input::walking_command(&self.input, eye.camera.orientation * Vec3::NEG_Z, aim);
        self.input.forget_taps();
        command
    }

    fn steer(&mut self, view: &View, arena: &Arena) -> Command {
        if let Some(planet) = arena.world.planet() {
            return self.walk(view, arena, planet);
        }
        self.shoulder = None;
        let (rules, body) = (&arena.rules, &view.own.body);
        match arena.world.cavern() {
            Some(cavern) => {
                self.gaze.step(view, rules, &self.input);
                self.perch.step(view, self.gaze.at(view, rules, &self.input), cavern);
            }
            None => self.chase.step(view, rules),
        }
        let (eye, target) = self.sight(view, arena, self.input.cursor);
        let command = match arena.world.cavern() {
            Some(cavern) => input::cavern_command(&self.input, body, &eye, target.as_ref(), (cavern, rules)),
            None => input::command(&self.input, body, &eye, target.as_ref(), rules),
        };
        self.locked = target.filter(|target| target.locked).map(|target| target.ship.player);
        self.input.forget_taps();
        command
    }
}
