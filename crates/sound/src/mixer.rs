//! Decides which sounds get a voice, and keeps them aimed as the listener moves.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use crate::buses::{Buses, Outlet};
use crate::clip::{Clip, Name};
use crate::device::Keeper;
use crate::space::{Aim, within};
use crate::synth::Dice;
use crate::voice::{Rein, Voice};
use crate::{Cue, Delivery, Listener, Loop, Tape, Volumes};

/// The most cues that play at once, the most of one kind, and the most loops.
const CUES: usize = 24;
const ALIKE: usize = 6;
const LOOPS: usize = 16;
/// A sound with less gain than this gets no voice.
const AUDIBLE: f32 = 0.008;
/// Two of a kind that start within this many seconds are heard as one, so only one is played.
const TOGETHER: f32 = 0.03;

/// A loop that is to go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Held {
    /// Which.
    pub sound: Loop,
    /// Tells it from others of its kind.
    pub key: u64,
    /// How it is played now.
    pub delivery: Delivery,
}

struct Playing {
    name: Name,
    key: u64,
    delivery: Delivery,
    clip: &'static Clip,
    aim: Aim,
    rein: Rein,
}

impl Playing {
    fn worth(&self) -> f32 {
        worth(self.name, &self.delivery, &self.aim) * (1.0 - self.rein.progress())
    }

    fn seconds_played(&self) -> f32 {
        self.rein.progress() * self.clip.length() as f32 / self.clip.rate
    }

    fn steer(&mut self, listener: &Listener) {
        self.aim = listener.aim(&self.delivery, self.name.profile().reach);
        self.rein.steer(self.aim);
    }
}

/// What is with the listener comes before what is out in the world.
fn worth(name: Name, delivery: &Delivery, aim: &Aim) -> f32 {
    name.profile().rank * aim.strength() * if delivery.is_outside() { 1.0 } else { 4.0 }
}

/// Plays sounds around a listener. No call waits for a device or fails.
pub struct Mixer {
    cues: Vec<Playing>,
    loops: Vec<Playing>,
    listener: Listener,
    /// The variant of each cue that was played last.
    variants: [usize; Cue::ALL.len()],
    dice: Dice,
    buses: Buses,
    outlet: Arc<Outlet>,
    keeper: Option<Keeper>,
}

impl Mixer {
    /// Plays through the system's default device, whenever there is one.
    ///
    /// Sounds are made on another thread once a device has been found, and each is left out until it is ready.
    pub fn open() -> Self {
        let mixer = Self::new();
        Self { keeper: Some(Keeper::start(mixer.outlet.clone())), ..mixer }
    }

    /// Plays onto a tape, and opens no device. Each sound is made when it is first wanted.
    pub fn taped() -> (Self, Tape) {
        let mixer = Self::new();
        mixer.outlet.is_heard.store(true, Ordering::Relaxed);
        let tape = Tape(mixer.outlet.clone());
        (mixer, tape)
    }

    fn new() -> Self {
        let ((buses, outlet), (cues, loops, listener, dice)) = (Buses::new(), Default::default());
        Self { cues, loops, listener, variants: [0; _], dice, buses, outlet, keeper: None }
    }

    /// Whether a device or a tape is taking the sound.
    pub fn is_heard(&self) -> bool {
        self.outlet.is_heard.load(Ordering::Relaxed)
    }

    /// How many sounds are playing, apart from those that are fading out.
    pub fn voices(&self) -> usize {
        self.cues.iter().filter(|playing| playing.rein.progress() < 1.0).count() + self.loops.len()
    }

    /// Sets the volumes. It costs nothing if they are as before.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.buses.set_volumes(volumes);
    }

    /// Moves the listener, and says which loops go on. Any other fades out.
    pub fn update(&mut self, listener: Listener, held: &[Held]) {
        self.listener = listener;
        self.sweep();
        self.cues.iter_mut().for_each(|playing| playing.steer(&listener));
        let mut wanted: Vec<_> = (held.iter())
            .filter_map(|held| Some((self.weigh(Name::Looped(held.sound), &held.delivery)?, held)))
            .collect();
        wanted.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut before = std::mem::take(&mut self.loops);
        for (_, &Held { sound, key, delivery }) in wanted.into_iter().take(LOOPS) {
            let name = Name::Looped(sound);
            let kept = before.extract_if(.., |playing| (playing.name, playing.key) == (name, key)).next();
            if let Some(mut playing) = kept.or_else(|| self.start(name, key, delivery)) {
                playing.delivery = delivery;
                playing.steer(&listener);
                self.loops.push(playing);
            }
        }
    }

    /// Plays a cue, unless it is out of earshot or all voices have more pressing work.
    pub fn play(&mut self, cue: Cue, delivery: Delivery) {
        let name = Name::Once(cue);
        self.sweep();
        let Some(worth) = self.weigh(name, &delivery) else { return };
        let is_twin = |playing: &Playing| {
            let apart = playing.seconds_played() + (playing.delivery.delay - delivery.delay).abs();
            playing.name == name && apart < TOGETHER && 1.5 * playing.worth() > worth
        };
        if !self.cues.iter().any(is_twin) && self.make_room(name, worth) {
            let started = self.start(name, 0, delivery);
            self.cues.extend(started);
        }
    }

    /// Fades out the cues that are out in the world.
    pub fn hush(&mut self) {
        self.cues.retain(|playing| !playing.delivery.is_outside());
    }

    /// Forgets the cues that are over. With no device that is all of them, or the next would play them late.
    fn sweep(&mut self) {
        let is_heard = self.is_heard();
        self.cues.retain(|playing| is_heard && playing.rein.progress() < 1.0);
    }

    /// What a sound is worth, if it would be heard.
    fn weigh(&self, name: Name, delivery: &Delivery) -> Option<f32> {
        let aim = self.listener.aim(delivery, name.profile().reach);
        (self.is_heard() && aim.strength() >= AUDIBLE).then(|| worth(name, delivery, &aim))
    }

    /// Frees a voice if need be, and if one is worth less. Gives whether there is room.
    fn make_room(&mut self, name: Name, worth: f32) -> bool {
        let is_crowded = self.cues.iter().filter(|playing| playing.name == name).count() >= ALIKE;
        if !is_crowded && self.cues.len() < CUES {
            return true;
        }
        let rivals = self.cues.iter().enumerate().filter(|(_, playing)| !is_crowded || playing.name == name);
        let least =
            rivals.map(|(index, playing)| (index, playing.worth())).min_by(|a, b| a.1.total_cmp(&b.1));
        least.filter(|&(_, least)| least < worth).map(|(index, _)| self.cues.swap_remove(index)).is_some()
    }

    fn start(&mut self, name: Name, key: u64, delivery: Delivery) -> Option<Playing> {
        let clips = if self.keeper.is_some() { name.ready()? } else { name.make() };
        let (variant, start) = match name {
            Name::Once(cue) => {
                let last = &mut self.variants[cue as usize];
                *last = (*last + 1 + self.dice.below(clips.len() - 1)) % clips.len();
                (*last, 0.0)
            }
            Name::Looped(Loop::Theme) => (0, 0.0),
            // Two engines that were in step would sound like one.
            Name::Looped(_) => (0, self.dice.between(0.0, 0.99)),
        };
        let (clip, profile) = (&clips[variant], name.profile());
        let aim = self.listener.aim(&delivery, profile.reach);
        let (voice, rein) = Voice::new(clip, aim, profile.ease, within(delivery.delay, 0.0, 10.0), start);
        self.buses.play(profile.bus, voice).then_some(Playing { name, key, delivery, clip, aim, rein })
    }
}
