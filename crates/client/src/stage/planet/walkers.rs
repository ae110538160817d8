//! What each person and creature has lately done: how far it has walked, and when it struck, was hurt or died.

use std::collections::BTreeMap;

use beltfire_game::planets::{Category, Character, HEIGHT, Look, Species};
use beltfire_game::view::{Event, Happening, ShipView};
use beltfire_game::{Life, Moment, PlayerId, Tick, View};
use beltfire_render::land::{Arms, Beast, Body, Figure, Role};
use beltfire_world::planet::{Planet, flat};
use glam::Vec3;

use crate::stage::ships;

/// Seconds for which a hit flashes, a gun stays raised after a shot, and one who has left the view is remembered.
const FLASH: f32 = 0.25;
const WARY: f32 = 2.5;
const REMEMBERED: f32 = 1.0;
/// The player's new body appears this many seconds before it can be moved.
const APPEARS: f32 = 0.5;
/// The most bodies that lie at once.
const MOST_DEAD: usize = 64;
/// The people of the town turn toward a player within so many metres.
const NOTICED: f32 = 7.0;

/// Pairs of steps a second, at a speed. Footsteps are heard at the same rate.
pub(crate) fn stride_rate(speed: f32) -> f32 {
    0.72 * speed.sqrt()
}

struct Track {
    figure: Figure,
    life: Life,
    seen: Moment,
    /// The newest of its shots.
    shot: Option<Tick>,
    /// A view may still show one whose death has been told.
    is_dead: bool,
}

impl Track {
    fn step(&mut self, walker: &ShipView, body: Body, seconds: f32) {
        let (figure, share) = (&mut self.figure, 1.0 - (-seconds / 0.07).exp());
        (figure.body, figure.feet, figure.gaze) = (body, feet(walker), walker.pose * Vec3::NEG_Z);
        figure.velocity = figure.velocity.lerp(walker.velocity, share);
        figure.strides = (figure.strides + stride_rate(flat(walker.velocity).length()) * seconds) % 10.0;
        figure.leap += (f32::from(walker.velocity.y.abs() > 0.005) - figure.leap) * share;
        figure.attacked += seconds;
        figure.aim = if figure.attacked < WARY { 1.0 } else { (figure.aim - 3.0 * seconds).max(0.0) };
        figure.hurt = (figure.hurt - seconds / FLASH).max(0.0);
    }
}

#[derive(Default)]
pub(super) struct Walkers {
    tracks: BTreeMap<PlayerId, Track>,
    dead: Vec<Figure>,
    stepped: Moment,
}

impl Walkers {
    /// Returns the places where someone has just come into being, or a body has faded.
    pub(super) fn step(&mut self, view: &View, fresh: &[Happening]) -> Vec<Vec3> {
        let seconds = view.now.seconds_since(std::mem::replace(&mut self.stepped, view.now)).clamp(0.0, 1.0);
        self.dead.iter_mut().for_each(|figure| figure.died = figure.died.map(|since| since + seconds));
        let faded = self.dead.extract_if(.., |figure| figure.died > Some(Figure::LIES_FOR - 0.1));
        let mut places: Vec<_> = faded.map(|figure| figure.feet).collect();
        // Before anyone moves, so that one who has already risen elsewhere falls as it was.
        fresh.iter().for_each(|happening| self.note(happening.event));
        let is_waiting = view.own.wreck.is_some_and(|wreck| wreck.seconds_left > APPEARS);
        for walker in ships(view).chain(view.creatures.iter().copied()) {
            let is_own = walker.player == view.own.player;
            let Some(body) = body_of(view, walker.player).filter(|_| !(is_own && is_waiting)) else {
                continue;
            };
            let known = self.tracks.remove(&walker.player);
            let is_reborn = known.as_ref().map_or(walker.invulnerable, |track| track.life != walker.life);
            places.extend(is_reborn.then_some(feet(&walker)));
            let mut track = known.filter(|_| !is_reborn).unwrap_or_else(|| {
                let figure = Figure::new(body, feet(&walker), Vec3::NEG_Z);
                Track { figure, life: walker.life, seen: view.now, shot: None, is_dead: false }
            });
            track.seen = view.now;
            track.step(&walker, body, seconds);
            self.tracks.insert(walker.player, track);
        }
        self.tracks.retain(|_, track| (0.0..REMEMBERED).contains(&view.now.seconds_since(track.seen)));
        for bolt in &view.bolts {
            if let Some(track) =
                self.tracks.get_mut(&bolt.shooter).filter(|track| track.shot < Some(bolt.shot))
            {
                (track.shot, track.figure.attacked, track.figure.aim) = (Some(bolt.shot), 0.0, 1.0);
            }
        }
        places
    }

    fn note(&mut self, event: Event) {
        let (Event::Hit { victim, position, .. } | Event::Destroyed { victim, position, .. }) = event else {
            return;
        };
        let Some(track) = self.tracks.get_mut(&victim) else { return };
        if matches!(event, Event::Hit { .. }) {
            track.figure.hurt = 1.0;
        } else if self.dead.len() < MOST_DEAD {
            let feet = position.place() - Vec3::Y * HEIGHT / 2.0;
            track.is_dead = track.figure.feet.distance(feet) < 5.0;
            let mut body = Figure::new(track.figure.body, feet, track.figure.gaze.with_y(0.0));
            body.died = Some(0.0);
            self.dead.push(body);
        }
    }

    /// Everyone who is in the view, and the dead.
    pub(super) fn figures(&self) -> impl Iterator<Item = (Option<PlayerId>, Figure)> {
        let living = self.tracks.iter().filter(|(_, track)| track.seen == self.stepped && !track.is_dead);
        living
            .map(|(&player, track)| (Some(player), track.figure))
            .chain(self.dead.iter().map(|&body| (None, body)))
    }
}

fn feet(walker: &ShipView) -> Vec3 {
    walker.position.place() - Vec3::Y * HEIGHT / 2.0
}

/// A creature is not drawn until its species is known.
fn body_of(view: &View, player: PlayerId) -> Option<Body> {
    let own = view.dossier.as_ref().filter(|_| player == view.own.player).and_then(|dossier| dossier.look);
    match own.or(view.scenery.looks.get(&player).copied()) {
        Some(Look::Person { colours, holds, is_armoured }) => {
            Some(Body::Person { colours, arms: holds.and_then(arms), is_armoured })
        }
        Some(Look::Creature(species)) => Some(Body::Beast(match species {
            Species::Strider => Beast::Strider,
            Species::Tusker => Beast::Tusker,
            Species::Skitter => Beast::Skitter,
            Species::Prowler => Beast::Prowler,
            Species::Drifter => Beast::Drifter,
            _ => Beast::Grazer,
        })),
        _ => (!Species::owns(player)).then_some(Body::Person { colours: 0, arms: None, is_armoured: false }),
    }
}

pub(super) fn arms(category: Category) -> Option<Arms> {
    match category {
        Category::Pistol => Some(Arms::Pistol),
        Category::Rifle => Some(Arms::Rifle),
        Category::Scattergun => Some(Arms::Scattergun),
        Category::Blade => Some(Arms::Blade),
        _ => None,
    }
}

/// The people of the town, who look at a visitor that comes close.
pub(super) fn townsfolk(planet: &Planet, visitor: Vec3) -> impl Iterator<Item = Figure> {
    Character::ALL.iter().filter_map(move |character| {
        let (feet, facing) = character.post(planet)?;
        let role = match character {
            Character::Steward => Role::Steward,
            Character::Trader => Role::Trader,
            Character::Registrar => Role::Registrar,
            Character::Smith => Role::Smith,
            _ => Role::Ranger,
        };
        let toward = (visitor - feet).with_y(0.0);
        let heed = ((NOTICED - toward.length()) / 2.0).clamp(0.0, 1.0);
        let gaze = facing.vector().lerp(toward.normalize_or_zero(), heed).normalize_or(facing.vector());
        Some(Figure::new(Body::Townsfolk(role), feet, gaze))
    })
}
