//! Keeps the mix flowing to the default device, through its coming and going.
//!
//! kira's own backend needs a device at the start, gives up if none replaces a lost one at once, and panics if the
//! replacement will not open. This one tries again for as long as the game runs.

mod trouble;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Once};
use std::thread;
use std::time::{Duration, Instant};

use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, BufferSize, SampleFormat, Stream, StreamConfig};

use self::trouble::{Fault, Trouble};
use crate::buses::Outlet;
use crate::clip::make_all;

/// The least time between two attempts to open a device.
const RETRY: Duration = Duration::from_secs(1);
/// A device that takes nothing for this long is given up.
const STALL: Duration = Duration::from_secs(3);
/// The frames that a device takes at a time, if it will: 21 ms, and twice that once busy cores have starved it.
const PERIODS: [u32; 2] = [1024, 2048];
/// How far a device may get ahead of the clock.
const LEAD: Duration = Duration::from_millis(500);

enum Word {
    Failed(Fault),
    Closed,
}

/// The thread that looks after the device. Dropping this ends it.
pub(crate) struct Keeper(Sender<Word>);

impl Keeper {
    pub(crate) fn start(outlet: Arc<Outlet>) -> Self {
        let (sender, words) = channel();
        let line = Line { outlet, sender: sender.clone(), is_drawn_on: Arc::default() };
        spawn("sound device", move || line.keep(&words));
        Self(sender)
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        _ = self.0.send(Word::Closed);
    }
}

/// With no thread to be had, there is no sound.
fn spawn(name: &str, work: impl FnOnce() + Send + 'static) {
    _ = thread::Builder::new().name(name.into()).spawn(work);
}

#[derive(Clone)]
struct Line {
    outlet: Arc<Outlet>,
    sender: Sender<Word>,
    /// Set whenever the device takes sound.
    is_drawn_on: Arc<AtomicBool>,
}

impl Line {
    fn keep(&self, words: &Receiver<Word>) {
        static SYNTHESIS: Once = Once::new();
        let mut period = PERIODS[0];
        loop {
            let tried = Instant::now();
            keep_alsa_quiet();
            if let Some(_stream) = self.open(period) {
                SYNTHESIS.call_once(|| spawn("synthesis", make_all));
                self.outlet.is_heard.store(true, Ordering::Relaxed);
                let word = self.watch(words, period);
                self.outlet.is_heard.store(false, Ordering::Relaxed);
                match word {
                    Word::Closed => return,
                    Word::Failed(Fault::Starved) => period = PERIODS[1],
                    Word::Failed(Fault::Broken) => {}
                }
            }
            thread::sleep(RETRY.saturating_sub(tried.elapsed()));
            if words.try_iter().any(|word| matches!(word, Word::Closed)) {
                return;
            }
        }
    }

    /// Waits for a reason to close the stream.
    fn watch(&self, words: &Receiver<Word>, period: u32) -> Word {
        loop {
            match words.recv_timeout(STALL) {
                Err(RecvTimeoutError::Timeout) if self.is_drawn_on.swap(false, Ordering::Relaxed) => {}
                Ok(Word::Failed(Fault::Starved)) if period == PERIODS[1] => {}
                word => return word.unwrap_or(Word::Failed(Fault::Broken)),
            }
        }
    }

    fn open(&self, period: u32) -> Option<Stream> {
        let device = cpal::default_host().default_output_device()?;
        let offer = device.default_output_config().ok()?;
        self.outlet.set_rate(offer.sample_rate());
        [BufferSize::Fixed(period), BufferSize::Default].into_iter().find_map(|buffer_size| {
            let config = StreamConfig { buffer_size, ..offer.config() };
            let stream = match offer.sample_format() {
                SampleFormat::I16 => self.stream::<i16>(&device, config),
                SampleFormat::U16 => self.stream::<u16>(&device, config),
                SampleFormat::I24 => self.stream::<cpal::I24>(&device, config),
                SampleFormat::I32 => self.stream::<i32>(&device, config),
                _ => self.stream::<f32>(&device, config),
            }?;
            stream.play().is_ok().then_some(stream)
        })
    }

    fn stream<T>(&self, device: &cpal::Device, config: StreamConfig) -> Option<Stream>
    where
        T: cpal::SizedSample + cpal::FromSample<f32>,
    {
        let (line, mut mix, mut due) = (self.clone(), Vec::new(), None);
        let fill = move |samples: &mut [T], _: &_| {
            let due = due.get_or_insert_with(|| {
                keep_alsa_quiet();
                Instant::now()
            });
            mix.resize(samples.len(), 0.0);
            line.outlet.fill(&mut mix, config.channels);
            samples.iter_mut().zip(&mix).for_each(|(sample, &mixed)| *sample = T::from_sample(mixed));
            line.is_drawn_on.store(true, Ordering::Relaxed);
            pace(due, samples.len() as f32 / (u32::from(config.channels) * config.sample_rate) as f32);
        };
        let (sender, mut trouble) = (self.sender.clone(), Trouble::default());
        let fail = move |error: cpal::Error| {
            if let Some(fault) = trouble.judge(error.kind(), Instant::now()) {
                _ = sender.send(Word::Failed(fault));
            }
            // The failed call is tried again as soon as this returns.
            thread::sleep(Duration::from_millis(1));
        };
        device.build_output_stream(config, fill, fail, Some(STALL)).ok()
    }
}

/// Holds back a device with no clock, such as ALSA's `null`, which would take sound as fast as a core can make it.
///
/// `due` is when all that it has taken will have been played. A real device may be a hundredth fast, and never waits.
fn pace(due: &mut Instant, seconds: f32) {
    let now = Instant::now();
    *due = now.max(*due) + Duration::from_secs_f32(0.99 * seconds);
    thread::sleep((*due - now).saturating_sub(LEAD));
}

/// ALSA prints its troubles on the terminal, unless the thread has a buffer for them. This gives it an empty one.
fn keep_alsa_quiet() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}
