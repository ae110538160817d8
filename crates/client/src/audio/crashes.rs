//! Ships that strike rock, or each other. No event tells of it, so it is worked out from how they bounce.

use beltfire_game::Body;
use beltfire_sound::Cue;
use beltfire_world::{Vicinity, World};

use super::score::{Craft, Now};
use super::sheet::{Sheet, at, toward};

/// How far off a crash is listened for, in metres.
const RANGE: f32 = 500.0;
/// The change of speed, in metres a second, of the softest bump that is heard and of the loudest crash.
const JOLT: (f32, f32) = (10.0, 110.0);

pub(super) struct Crashes {
    around: Vicinity,
    /// The ships of the last frame.
    before: Vec<Craft>,
}

impl Crashes {
    pub(super) fn new(world: &World) -> Self {
        Self { around: Vicinity::new(world), before: Vec::new() }
    }

    pub(super) fn step(&mut self, now: &Now<'_>, sheet: &mut Sheet) {
        self.around.follow(now.ear);
        let before = std::mem::replace(&mut self.before, now.crafts(RANGE).collect());
        for craft in &self.before {
            if let Some(was) = before.iter().find(|was| was.player == craft.player) {
                self.listen(was, craft, now, sheet);
            }
        }
    }

    fn listen(&self, was: &Craft, craft: &Craft, now: &Now<'_>, sheet: &mut Sheet) -> Option<()> {
        let change = Some(craft.velocity - was.velocity).filter(|change| change.length() > JOLT.0)?;
        // Frames fall between ticks, so a bounce is seen a little short of the rock.
        let path = was.velocity * now.seconds;
        let rock = self.around.sweep(was.position, path, Body::RADIUS + 2.0);
        let (cue, inward) = match self.touched(craft, now) {
            Some(other) => (Cue::Bump, (other.position - craft.position).normalize_or_zero()),
            None => (Cue::Crash, -rock?.normal),
        };
        let jolt = Some(-change.dot(inward)).filter(|&jolt| jolt > JOLT.0)?;
        let force = (jolt / JOLT.1).min(1.0);
        let place = if now.is_listener(craft.player) { toward(inward) } else { at(craft.position).gain(0.5) };
        sheet.play(cue, place.gain(0.1 + 0.9 * force).brightness(0.4 + 0.6 * force));
        Some(())
    }

    /// Only in a cavern are ships solid.
    fn touched(&self, craft: &Craft, now: &Now<'_>) -> Option<&Craft> {
        let is_near = |other: &&Craft| other.position.within(craft.position, 3.0 * Body::RADIUS);
        self.before
            .iter()
            .filter(|other| now.rules.cavern.is_some() && other.player != craft.player)
            .find(is_near)
    }
}
