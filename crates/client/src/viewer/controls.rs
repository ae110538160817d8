//! What the keys and the mouse do.

use beltfire_game::{PlayerId, TICK_RATE};
use beltfire_replay::Frame;
use egui::{Pos2, Rect};
use glam::{Vec2, Vec3};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::{Camera, REAL_TIME, SPEEDS, Viewer};
use crate::hud::pen::place;
use crate::input::Button;
use crate::shell::Event;
use crate::ui::Gesture;

/// A click picks a ship within so many points, and a press that moves further than a few is a drag.
const REACH: f32 = 22.0;
const SLIP: f32 = 4.0;
/// Going to a death or a capture lands so many ticks before it.
const RUN_UP: f64 = 2.0 * TICK_RATE as f64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    Pause,
    /// By so many frames, seconds, speeds, players or captures.
    Step(i8),
    Skip(f64),
    Speed(isize),
    Player(isize),
    Capture(i8),
    RealTime,
    Death,
    Use(Camera),
    Zone,
    Inspect,
    Links,
    Help,
    FullScreen,
    Back,
}

/// A line of the help: what its keys do, and each key's order.
type Binding = (&'static str, &'static [(KeyCode, Order)]);

/// As in the game, a key is a place on the keyboard.
pub(super) const BINDINGS: [Binding; 17] = [
    ("Pause or play", &[(KeyCode::Space, Order::Pause)]),
    ("A frame back or on", &[(KeyCode::Comma, Order::Step(-1)), (KeyCode::Period, Order::Step(1))]),
    (
        "5 seconds back or on",
        &[(KeyCode::ArrowLeft, Order::Skip(-5.0)), (KeyCode::ArrowRight, Order::Skip(5.0))],
    ),
    ("A minute back or on", &[(KeyCode::PageUp, Order::Skip(-60.0)), (KeyCode::PageDown, Order::Skip(60.0))]),
    ("The start or the end", &[(KeyCode::Home, Order::Skip(-1e12)), (KeyCode::End, Order::Skip(1e12))]),
    ("The last or next capture", &[(KeyCode::KeyJ, Order::Capture(-1)), (KeyCode::KeyK, Order::Capture(1))]),
    ("The next death", &[(KeyCode::KeyX, Order::Death)]),
    ("Slower or faster", &[(KeyCode::ArrowDown, Order::Speed(-1)), (KeyCode::ArrowUp, Order::Speed(1))]),
    ("Real time", &[(KeyCode::KeyR, Order::RealTime)]),
    ("The last or next player", &[(KeyCode::KeyP, Order::Player(-1)), (KeyCode::KeyN, Order::Player(1))]),
    (
        "Follow, free, overview",
        &[
            (KeyCode::KeyF, Order::Use(Camera::Follow)),
            (KeyCode::KeyC, Order::Use(Camera::Free)),
            (KeyCode::KeyO, Order::Use(Camera::Overview)),
        ],
    ),
    ("The next cavern or planet", &[(KeyCode::KeyZ, Order::Zone)]),
    ("The inspector", &[(KeyCode::KeyI, Order::Inspect)]),
    ("Its links", &[(KeyCode::KeyL, Order::Links)]),
    ("Full screen", &[(KeyCode::F11, Order::FullScreen)]),
    ("These keys", &[(KeyCode::KeyH, Order::Help), (KeyCode::F1, Order::Help)]),
    ("Close them, or a replay", &[(KeyCode::Escape, Order::Back)]),
];

/// The keys that move the camera right, up and forward, each after its opposite.
pub(super) const TRAVEL: [[KeyCode; 2]; 3] =
    [[KeyCode::KeyA, KeyCode::KeyD], [KeyCode::KeyQ, KeyCode::KeyE], [KeyCode::KeyS, KeyCode::KeyW]];

/// What could be clicked in the last frame.
#[derive(Debug)]
pub(super) struct Targets {
    pub(super) page: Rect,
    pub(super) timeline: Rect,
    pub(super) buttons: Vec<(Rect, Order)>,
    pub(super) ships: Vec<(Pos2, PlayerId)>,
}

impl Default for Targets {
    fn default() -> Self {
        Self { page: Rect::ZERO, timeline: Rect::NOTHING, buttons: Vec::new(), ships: Vec::new() }
    }
}

impl Targets {
    pub(super) fn ship_at(&self, at: Pos2) -> Option<PlayerId> {
        let near = self.ships.iter().filter(|(place, _)| place.distance(at) < REACH);
        near.min_by(|a, b| a.0.distance(at).total_cmp(&b.0.distance(at))).map(|&(_, player)| player)
    }
}

/// What a button of the mouse is held on.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Grip {
    Timeline,
    /// It went down here, and has not moved.
    Click(Pos2),
    Drag,
}

#[derive(Debug, Default)]
pub(super) struct Hands {
    pub(super) targets: Targets,
    /// A screen position, once the pointer has been in the window.
    pointer: Option<Vec2>,
    grip: Option<Grip>,
    keys: Vec<KeyCode>,
    turn: Vec2,
    zoom: f32,
}

impl Hands {
    pub(super) fn pointer(&self) -> Option<Pos2> {
        self.pointer.map(|pointer| place(self.targets.page, pointer))
    }

    pub(super) fn is_holding_keys(&self) -> bool {
        !self.keys.is_empty()
    }

    pub(super) fn is_scrubbing(&self) -> bool {
        self.grip == Some(Grip::Timeline)
    }

    /// The camera's travel, the drag and the notches since the last time, and whether Shift is held.
    pub(super) fn take_motion(&mut self) -> (Vec3, Vec2, f32, bool) {
        let level = |key| f32::from(self.keys.contains(&key));
        let travel = Vec3::from_array(TRAVEL.map(|[less, more]| level(more) - level(less)));
        let is_hurried = level(KeyCode::ShiftLeft) + level(KeyCode::ShiftRight) > 0.0;
        (travel, std::mem::take(&mut self.turn), std::mem::take(&mut self.zoom), is_hurried)
    }
}

impl Viewer {
    pub(crate) fn handle(&mut self, event: Event) {
        let order = |key| BINDINGS.iter().flat_map(|line| line.1).find(|it| it.0 == key).map(|it| it.1);
        match event {
            Event::Pointer(at) => self.point(at),
            Event::Focus(false) => (self.hands.keys, self.hands.grip) = Default::default(),
            Event::Button(Button::Key(key), level, _) => {
                self.hands.keys.retain(|&held| held != key);
                if level > 0.0 {
                    self.hands.keys.push(key);
                    order(key).into_iter().for_each(|order| self.obey(order));
                }
            }
            Event::Repeat(Button::Key(key), _) => {
                let repeats = |it: &Order| matches!(it, Order::Step(_) | Order::Skip(_) | Order::Player(_));
                order(key).filter(repeats).into_iter().for_each(|order| self.obey(order));
            }
            Event::Button(_, _, Some(Gesture::Wheel(notches))) => self.hands.zoom += notches,
            Event::Button(Button::Mouse(MouseButton::Left), level, _) if level > 0.0 => self.press(),
            Event::Button(Button::Mouse(_), level, _) if level > 0.0 => self.hands.grip = Some(Grip::Drag),
            Event::Button(Button::Mouse(_), ..) => {
                if let Some(Grip::Click(at)) = self.hands.grip.take() {
                    self.hands.targets.ship_at(at).into_iter().for_each(|player| self.choose(player));
                }
            }
            _ => {}
        }
    }

    fn point(&mut self, screen: Vec2) {
        let hands = &mut self.hands;
        let moved = screen - hands.pointer.replace(screen).unwrap_or(screen);
        let at = place(hands.targets.page, screen);
        match hands.grip {
            Some(Grip::Timeline) => {
                let ([first, last], bar) = (self.reel.span(), hands.targets.timeline);
                let share = ((at.x - bar.left()) / bar.width()).clamp(0.0, 1.0);
                self.goal = Some(first + (last - first) * f64::from(share));
            }
            Some(Grip::Click(from)) if from.distance(at) < SLIP => {}
            Some(_) => (hands.grip, hands.turn) = (Some(Grip::Drag), hands.turn + moved),
            None => {}
        }
    }

    fn press(&mut self) {
        let (Some(screen), Some(at)) = (self.hands.pointer, self.hands.pointer()) else { return };
        if let Some(&(_, order)) = self.hands.targets.buttons.iter().find(|(rect, _)| rect.contains(at)) {
            self.obey(order);
        } else if self.hands.targets.timeline.expand(6.0).contains(at) {
            self.hands.grip = Some(Grip::Timeline);
            self.point(screen);
        } else {
            self.hands.grip = Some(Grip::Click(at));
        }
    }

    fn choose(&mut self, player: PlayerId) {
        (self.subject, self.keeps_subject) = (Some(player), true);
    }

    fn obey(&mut self, order: Order) {
        // Several keys may come in one frame.
        let (tick, gap) = (self.goal.unwrap_or(self.tick), Frame::GAP as f64);
        let marks = self.reel.marks().iter().filter(|mark| mark.zone == self.zone.id);
        let times = |is_capture: bool| {
            let wanted = marks.filter(move |mark| mark.captor.is_some() == is_capture);
            wanted.map(|mark| mark.tick as f64 - RUN_UP)
        };
        let [first, last] = self.reel.span();
        match order {
            Order::Pause if self.is_at_end() => (self.goal, self.is_paused) = (Some(first), false),
            Order::Pause => {
                (self.is_paused, self.goal) =
                    (!self.is_paused, self.goal.filter(|&it| it <= self.reel.held()[1]))
            }
            Order::Step(way) => {
                let frame = if way > 0 { (tick / gap).floor() + 1.0 } else { (tick / gap).ceil() - 1.0 };
                (self.goal, self.is_paused) = (Some(frame * gap), true);
            }
            Order::Skip(seconds) => self.goal = Some((tick + seconds * TICK_RATE as f64).clamp(first, last)),
            // One that has only just begun is passed over, so that going back twice goes back two.
            Order::Capture(-1) => self.goal = times(true).rfind(|&it| it < tick - RUN_UP / 2.0).or(self.goal),
            Order::Capture(_) => self.goal = times(true).find(|&it| it > tick).or(self.goal),
            Order::Death => self.goal = times(false).find(|&it| it > tick).or(self.goal),
            Order::Speed(by) => self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1),
            Order::RealTime => self.speed = REAL_TIME,
            Order::Player(by) => {
                let players = Vec::from_iter(self.players().iter().map(|ship| ship.player));
                let next = match by > 0 {
                    true => players.iter().find(|&&it| Some(it) > self.subject).or(players.first()),
                    false => players.iter().rfind(|&&it| Some(it) < self.subject).or(players.last()),
                };
                next.into_iter().for_each(|&player| self.choose(player));
            }
            Order::Use(camera) => self.rig.camera = camera,
            Order::Zone => {
                let ids =
                    || self.reel.frame_at(self.tick).into_iter().flat_map(|it| &it.zones).map(|it| it.id);
                if let Some(id) =
                    ids().find(|&id| id > self.zone.id).or(ids().next()).filter(|&id| id != self.zone.id)
                {
                    (self.zone.id, self.keeps_zone, self.subject, self.keeps_subject) =
                        (id, true, None, false);
                }
            }
            Order::Inspect => {
                self.is_inspecting ^= true;
                let can_stay =
                    self.keeps_subject || self.players().iter().any(|it| Some(it.player) == self.subject);
                self.subject = self.subject.filter(|_| can_stay);
            }
            Order::Links => self.shows_links ^= true,
            Order::Help => self.shows_help ^= true,
            Order::FullScreen => self.is_full_screen ^= true,
            // A slip must not end a simulation.
            Order::Back => self.is_done = !std::mem::take(&mut self.shows_help) && !self.reel.is_growing(),
        }
    }
}
