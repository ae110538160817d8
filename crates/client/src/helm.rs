//! What must follow every tick and not every frame: the camera, the lock, and the command that comes of them.
//!
//! Online, ticks come on the network's thread, so the window shares this with it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use beltfire_assembly::Game;
use beltfire_game::{Command, PlayerId, View};
use beltfire_sync::Arena;
use beltfire_world::belt::{Belt, Surroundings};
use glam::Vec2;

use crate::assist::Target;
use crate::chase::Chase;
use crate::eye::Eye;
use crate::input::{self, Input};

#[derive(Default)]
pub(crate) struct Helm {
    pub(crate) input: Input,
    /// The screen's width over its height.
    pub(crate) aspect: f32,
    around: Option<(Belt, Surroundings)>,
    pub(crate) chase: Chase,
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

/// The belt that a match is in, or that its cavern is in.
pub(crate) fn belt_of(arena: &Arena) -> Belt {
    arena.world.belt().cloned().unwrap_or_else(|| Belt::new(arena.world.seed(), 1))
}

impl Helm {
    /// Where the pilot looks from, and at whom.
    pub(crate) fn sight(&mut self, view: &View, arena: &Arena, cursor: Vec2) -> (Eye, Option<Target>) {
        self.around.take_if(|(belt, _)| *belt != belt_of(arena));
        let (_, around) =
            self.around.get_or_insert_with(|| (belt_of(arena), Surroundings::new(&belt_of(arena))));
        around.follow(view.own.wreck.map_or(view.own.body.position, |wreck| wreck.position));
        let eye = self.chase.eye(view, &arena.rules, around, self.aspect);
        (eye, Target::choose(view, around, &eye, cursor, self.locked))
    }

    fn steer(&mut self, view: &View, arena: &Arena) -> Command {
        self.chase.step(view, &arena.rules);
        let (eye, target) = self.sight(view, arena, self.input.cursor);
        let command = input::command(&self.input, &view.own.body, &eye, target.as_ref(), &arena.rules);
        self.locked = target.filter(|target| target.locked).map(|target| target.ship.player);
        self.input.forget_taps();
        command
    }
}
