//! The way from voices to the output: four buses with a volume each, a shared reverb, a limiter and the master volume.

use std::convert::Infallible;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use fundsp::audionode::AudioNode;
use fundsp::math::amp_db;
use fundsp::prelude32::{An, U2, add, highpole_hz, limiter_stereo, mul};
use kira::backend::{Backend, Renderer};
use kira::effect::Effect;
use kira::effect::reverb::ReverbBuilder;
use kira::info::Info;
use kira::track::{MainTrackBuilder, SendTrackBuilder, SendTrackHandle, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame, Mix, Tween};

use crate::space::within;
use crate::voice::Voice;

/// The most voices on a bus, those that are fading out included.
const CAPACITY: usize = 64;
/// How much of each bus goes to the reverb, in decibels.
const SENDS: [f32; 4] = [-15.0, -26.0, -9.0, -21.0];
/// The limiter's ceiling, as an amplitude.
const CEILING: f32 = 0.95;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bus {
    Effects,
    Engines,
    Ambience,
    Menus,
}

/// The positions of the volume sliders, from 0 for silence to 1. Half is 12 dB down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    /// Everything.
    pub master: f32,
    /// Guns, hits, warnings and all else that happens in a match.
    pub effects: f32,
    /// Engines and boost.
    pub engines: f32,
    /// The ambience and the music.
    pub ambience: f32,
    /// Menus, messages and fanfares.
    pub menus: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, effects: 1.0, engines: 1.0, ambience: 1.0, menus: 1.0 }
    }
}

/// Where the mix comes out. It outlives any one device.
pub(crate) struct Outlet {
    renderer: Mutex<Renderer>,
    /// Whether anything is taking the mix.
    pub(crate) is_heard: AtomicBool,
}

impl Outlet {
    /// Frames a second, until a device wants another rate.
    pub(crate) const RATE: u32 = 48_000;

    /// Fills a buffer with interleaved channels.
    pub(crate) fn fill(&self, samples: &mut [f32], channels: u16) {
        self.renderer().process(samples, channels);
    }

    pub(crate) fn set_rate(&self, rate: u32) {
        self.renderer().on_change_sample_rate(rate);
    }

    /// Once it has taken its orders. A device that is being opened is the only one that could wait here.
    fn renderer(&self) -> MutexGuard<'_, Renderer> {
        let mut renderer = self.renderer.lock().unwrap_or_else(PoisonError::into_inner);
        renderer.on_start_processing();
        renderer
    }
}

/// A backend that only hands kira's renderer over.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), Outlet::RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// A fundsp graph as a kira effect.
struct Graph<G: AudioNode>(An<G>);

impl<G: AudioNode<Inputs = U2, Outputs = U2>> Effect for Graph<G> {
    fn init(&mut self, rate: u32, _: usize) {
        self.on_change_sample_rate(rate);
    }

    fn on_change_sample_rate(&mut self, rate: u32) {
        self.0.set_sample_rate(rate.into());
    }

    fn process(&mut self, frames: &mut [Frame], _: f64, _: &Info) {
        for frame in frames {
            (frame.left, frame.right) = self.0.filter_stereo(frame.left, frame.right);
        }
    }
}

pub(crate) struct Buses {
    manager: AudioManager<Handover>,
    tracks: [TrackHandle; 4],
    /// The reverb lasts as long as its handle.
    _hall: SendTrackHandle,
    volumes: Volumes,
}

impl Buses {
    pub(crate) fn new() -> (Self, Arc<Outlet>) {
        let limiter = limiter_stereo(0.004, 0.25) >> mul((CEILING, CEILING));
        let main_track_builder = MainTrackBuilder::new().with_built_effect(Box::new(Graph(limiter)));
        let Ok(mut manager) =
            AudioManager::<Handover>::new(AudioManagerSettings { main_track_builder, ..Default::default() });
        // Bass stays dry. The offsets keep a silent reverb clear of subnormal numbers, which are slow.
        let feed = || add(1e-12) >> highpole_hz(250.0) >> add(1e-12);
        let hall = SendTrackBuilder::new()
            .with_built_effect(Box::new(Graph(feed() | feed())))
            .with_effect(ReverbBuilder::new().feedback(0.88).damping(0.45).mix(Mix::WET));
        let hall = manager.add_send_track(hall).expect("a new manager has room for a reverb");
        let tracks = SENDS.map(|send| {
            let track = TrackBuilder::new().sound_capacity(CAPACITY).with_send(&hall, send);
            manager.add_sub_track(track).expect("a new manager has room for four buses")
        });
        let renderer = Mutex::new(manager.backend_mut().0.take().expect("a manager starts its backend"));
        let outlet = Arc::new(Outlet { renderer, is_heard: AtomicBool::new(false) });
        (Self { manager, tracks, _hall: hall, volumes: Volumes::default() }, outlet)
    }

    /// Gives whether there was room.
    pub(crate) fn play(&mut self, bus: Bus, voice: Voice) -> bool {
        self.tracks[bus as usize].play(voice).is_ok()
    }

    pub(crate) fn set_volumes(&mut self, volumes: Volumes) {
        if std::mem::replace(&mut self.volumes, volumes) == volumes {
            return;
        }
        let tween = Tween { duration: Duration::from_millis(40), ..Tween::default() };
        let level = |slider: f32| Decibels(amp_db(within(slider, 0.0, 1.0).powi(2)).max(Decibels::SILENCE.0));
        self.manager.main_track().set_volume(level(volumes.master), tween);
        let sliders = [volumes.effects, volumes.engines, volumes.ambience, volumes.menus];
        for (track, slider) in self.tracks.iter_mut().zip(sliders) {
            track.set_volume(level(slider), tween);
        }
    }
}
