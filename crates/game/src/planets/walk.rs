//! How people and creatures move, where they start, and where they are safe.
//!
//! A walker is an upright cylinder, and its body's position is the middle of that. It faces where its command aims,
//! goes by `thrust` and `strafe`, runs with `boost`, and jumps with `lift`.

use std::f32::consts::TAU;

use beltfire_world::planet::{Biome, Land, Planet, SiteKind, Solid, Tile, flat};
use beltfire_world::{Draw, Position};
use glam::{EulerRot, Quat, Vec2, Vec3};

use super::{Scenery, Species, Tuning};
use crate::{Body, Command, Direction, Life, Outfit, PlayerId, Rules, Ship, TICK_SECONDS, Tick, Weapon};

/// A walker's height, in metres.
pub const HEIGHT: f32 = 1.8;
/// Its width.
pub const WIDTH: f32 = 0.8;
/// How far its eyes and its gun are above its middle.
pub const EYES: f32 = 0.6;
/// The metres from its feet within which it can gather, pick up, open, give and talk.
pub const REACH: f32 = 4.5;

/// It steps up or down so far without a jump.
const STEP: f32 = 0.55;
const GRAVITY: f32 = 20.0;
/// Enough to get on a chest, and not on a wall.
const JUMP_SPEED: f32 = 7.0;
const FALL_SPEED: f32 = 40.0;
/// The share of the way to the wanted velocity that is gone in a tick, on the ground and off it.
const GRIP: [f32; 2] = [0.22, 0.04];
/// It goes no lower than this into water, and toward lava.
const WADE: [f32; 2] = [-1.0, 0.15];
/// The steepest ground that it climbs, as a rise over a run.
const CLIMB: f32 = 1.3;

/// A walker at rest with its feet there, looking along the ground toward a place.
pub fn standing(feet: Vec3, toward: Vec3) -> Body {
    Body::new(
        Position::at(feet + Vec3::Y * (HEIGHT / 2.0)),
        facing((toward - feet).with_y(0.0).normalize_or(Vec3::NEG_Z)),
    )
}

/// Someone who has just come down on a planet's pad. It looks toward the town, or north.
pub fn landing_site(planet: &Planet, draw: &mut Draw) -> Body {
    let (sin, cos) = libm::sincosf(draw.between(0.0, TAU));
    let feet = planet.pad()
        + Vec3::new(cos, 0.0, sin) * draw.between(1.0, 4.5)
        + Vec3::Y * planet.fixtures()[0].size.y;
    standing(feet, planet.pad() + Vec3::NEG_Z * 32.0)
}

/// Whether no creature comes to a place, and nothing hurts anyone there: the town, a pad's apron, or an owned house plot.
pub fn is_sanctuary(planet: &Planet, place: Vec3, is_owned: impl FnOnce(Tile) -> bool) -> bool {
    flat(place).length() < planet.haven()
        || planet.site_at(place).is_some_and(|site| site.kind == SiteKind::House && is_owned(site.tile))
}

/// Whether an attack can do harm, given whose it is and whether that one and its target are in sanctuaries.
///
/// Nobody hurts from a sanctuary, or is hurt in one. On the capital, people cannot hurt each other anywhere.
pub fn may_harm(planet: &Planet, [attacker, target]: [PlayerId; 2], are_sheltered: [bool; 2]) -> bool {
    let is_murder = !Species::owns(attacker) && !Species::owns(target);
    !(are_sheltered.contains(&true) || is_murder && planet.id().is_capital())
}

impl Scenery {
    /// Whether a place is a [sanctuary](is_sanctuary), as far as the player knows.
    pub fn shelters(&self, planet: &Planet, place: Vec3) -> bool {
        is_sanctuary(planet, place, |tile| {
            self.parcels.get(&tile).is_some_and(|parcel| parcel.deed.is_some())
        })
    }
}

impl Ship {
    /// A person with empty hands, or a creature.
    pub fn walker(
        (player, life): (PlayerId, Life),
        body: Body,
        species: Option<Species>,
        tick: Tick,
        rules: &Rules,
    ) -> Self {
        let mut ship = Self::new(player, life, body, tick, 0, rules);
        ship.outfit = species
            .map_or(Outfit::new(ship.outfit.class, Weapon::Melee), |it| Outfit::new(it.class(), it.weapon()));
        ship.next_outfit = ship.outfit;
        ship
    }

    /// Puts a weapon in a walker's hands.
    pub fn wield(&mut self, weapon: Weapon) {
        (self.outfit.weapon, self.next_outfit.weapon) = (weapon, weapon);
    }

    /// Replaces a dead walker at once. The new one waits there while its player watches where it fell.
    pub fn rise(&mut self, site: Body, tick: Tick, rules: &Rules) {
        let wreck = self.body.position;
        self.succeed(site, tick + Tick::count(rules.death_camera), 0, rules);
        self.wreck = Some(wreck);
    }
}

impl Body {
    /// Where a walker's feet are.
    #[inline]
    pub fn feet(&self) -> Vec3 {
        self.position.place() - Vec3::Y * (HEIGHT / 2.0)
    }

    /// Whether a walker here would stand inside a solid, and not on it.
    pub fn is_in(&self, solid: &Solid) -> bool {
        blocks(solid, self.feet()) && solid.push(self.feet(), WIDTH / 2.0 - 0.05).is_some()
    }

    /// One tick on foot. Its vertical velocity is exactly 0 while it is on the ground.
    pub(crate) fn walk(&mut self, command: &Command, tuning: &Tuning, land: &mut Land) {
        // A server lets go of a silent player's controls, which must not spin it round.
        if command.aim != Direction::default() {
            self.attitude = facing(command.aim.vector());
        }
        let right = flat(self.attitude * Vec3::X);
        let wish =
            (right * command.strafe.value() - right.perp() * command.thrust.value()).clamp_length_max(1.0);
        let wanted = wish * if command.boost { tuning.run_speed } else { tuning.walk_speed };
        let is_grounded = self.velocity.y == 0.0;
        let mut level = flat(self.velocity).lerp(wanted, GRIP[usize::from(!is_grounded)]);
        level = if wish == Vec2::ZERO && level.length_squared() < 0.01 { Vec2::ZERO } else { level };
        let rise = match is_grounded && command.lift.0 > 0 {
            true => JUMP_SPEED,
            false => (self.velocity.y - GRAVITY * TICK_SECONDS).max(-FALL_SPEED),
        };

        let from = self.feet();
        let tries = [level, level.with_y(0.0), level.with_x(0.0)]
            .map(|go| from + Vec3::new(go.x, 0.0, go.y) * TICK_SECONDS);
        let mut to = tries.into_iter().find(|&to| is_passable(land.planet(), from, to)).unwrap_or(from);
        let planet = land.planet().clone();
        let solids = land.close_to(from);
        for solid in solids.iter().chain(solids).filter(|solid| blocks(solid, from)) {
            let push = solid.push(to, WIDTH / 2.0).unwrap_or_default();
            to += Vec3::new(push.x, 0.0, push.y);
        }
        let (mut floor, mut ceiling) = (planet.height(to), f32::MAX);
        for solid in solids.iter().filter(|solid| solid.push(to, WIDTH / 2.0 - 0.1).is_some()) {
            if solid.top(to) <= from.y + STEP {
                floor = floor.max(solid.top(to));
            } else if !blocks(solid, from) {
                ceiling = ceiling.min(solid.low.y - HEIGHT);
            }
        }
        let free = from.y + rise * TICK_SECONDS;
        let has_landed = free <= floor || is_grounded && rise < 0.0 && from.y - floor <= STEP;
        to.y = if has_landed { floor } else { free.min(ceiling).max(floor) };
        let rise = if free > ceiling { rise.min(0.0) } else { rise };
        let level = (flat(to - from) / TICK_SECONDS).clamp_length_max(level.length());
        self.velocity = Vec3::new(
            level.x,
            if has_landed {
                0.0
            } else if rise == 0.0 {
                -0.01
            } else {
                rise
            },
            level.y,
        );
        self.position = Position::at(to + Vec3::Y * (HEIGHT / 2.0));
    }
}

/// Whether a solid is too high to step on, and too low to walk under.
#[inline]
fn blocks(solid: &Solid, feet: Vec3) -> bool {
    solid.top(feet) > feet.y + STEP && solid.low.y < feet.y + HEIGHT - 0.05
}

/// Nobody walks out to sea or up a cliff. Whoever is there already can leave.
fn is_passable(planet: &Planet, from: Vec3, to: Vec3) -> bool {
    let (here, there) = (planet.height(from), planet.height(to));
    let is_cliff = there > from.y && there - here > CLIMB * flat(to - from).length();
    !is_cliff
        && (there >= WADE[usize::from(planet.id().biome() == Biome::Volcanic)] || there >= here)
        && flat(to).length() <= Planet::RADIUS.max(flat(from).length())
}

/// Upright, and looking that way.
fn facing(direction: Vec3) -> Quat {
    let (yaw, pitch) = (libm::atan2f(-direction.x, -direction.z), libm::asinf(direction.y.clamp(-1.0, 1.0)));
    Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0).normalize()
}
