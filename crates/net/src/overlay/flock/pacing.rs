//! When each hearer is sent a state: once its guess has gone wrong by enough to be worth a datagram.

use std::time::Duration;

use super::bundles::EARLY;
use super::hearer::{Bond, Hearer, Told};
use super::note::Haste;
use super::settings::Settings;
use super::uplink::Uplink;
use super::voice::Voice;
use crate::overlay::stack::{Care, Core, Kind, SightingId, Speech};
use crate::overlay::{Form, MAX_MESSAGE, OverlayError, Subject};
use crate::{Forecast, Time};

/// A hearer with less concern than this gets guidance, and no details.
pub(super) const SLIGHT: f32 = 0.2;
/// The longest wait for a hearer, for one that gets guidance, and for one that gets only the position.
const HEARTBEAT: Duration = Duration::from_millis(500);
const GUIDANCE_GAP: Duration = Duration::from_secs(1);
pub(super) const POSITION_GAP: Duration = Duration::from_millis(700);
/// An error is judged as it will be so long after a state arrives, and counts in full once the last state is so old.
const TAKE_UP: Duration = Duration::from_millis(45);
const RIPE: Duration = Duration::from_millis(100);
/// A state is aimed so far beyond its arrival, at the middle of the time for which it will be shown.
const LEAD: Duration = Duration::from_millis(85);
const MAX_LEAD: Duration = Duration::from_millis(300);
const LEAD_STEP: Duration = Duration::from_millis(20);
/// The least time between two states that a whole crowd is sent at once.
const ALARM_GAP: Duration = Duration::from_millis(250);
/// How often concern is asked for.
const WEIGHING_GAP: Duration = Duration::from_millis(60);
/// The one-way delay that is assumed before it is measured, and through a helper.
const ASSUMED_DELAY: Duration = Duration::from_millis(60);
/// A transport that acknowledges does so unasked soon after this.
const ACK_PATIENCE: Duration = Duration::from_millis(95);

/// A hearer's link is asked of the memory so many hearers before its turn.
const AHEAD: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Totals {
    pub updates: u64,
    pub guidance: u64,
    pub shared: u64,
}

/// One chance to send a presence's state.
pub(super) struct Offer<'a> {
    own: SightingId,
    subject: &'a mut dyn Subject,
    /// Whether the game sends by the clock, and cannot say how wrong a hearer is.
    is_clocked: bool,
    flag: bool,
    /// All that is sent now has one sequence number, so that a hearer takes only the first copy as news.
    speech: Option<Speech<'static>>,
    states: Vec<(Form, Vec<u8>)>,
}

impl<'a> Offer<'a> {
    /// `speech` is given if the game sends by the clock.
    pub(super) fn new(
        (own, flag): (SightingId, bool),
        subject: &'a mut dyn Subject,
        speech: Option<Speech<'static>>,
    ) -> Self {
        Self { own, subject, is_clocked: speech.is_some(), flag, speech, states: Vec::new() }
    }

    fn speech(&mut self, core: &mut Core, form: Form) -> Result<Speech<'_>, OverlayError> {
        self.speech = self.speech.or_else(|| core.utter(self.own, Kind::Words, Care::ONCE));
        let index = self.states.iter().position(|state| state.0 == form).unwrap_or_else(|| {
            let mut bytes = Vec::with_capacity(64);
            self.subject.write(form, &mut bytes);
            self.states.push((form, bytes));
            self.states.len() - 1
        });
        OverlayError::check_size(&self.states[index].1, MAX_MESSAGE)?;
        Ok(self.speech.ok_or(OverlayError::UnknownPresence)?.flagged(self.flag).saying(&self.states[index].1))
    }

    /// The form of a state for a hearer that is so far away. Those at about the same distance share one.
    fn aimed(&self, delay: Duration, settings: &Settings) -> Form {
        let lead = (delay + LEAD).min(MAX_LEAD);
        let steps = (lead.as_micros() / LEAD_STEP.as_micros()) as u32;
        if settings.has_lead && !self.is_clocked { Form::Aimed(LEAD_STEP * steps) } else { Form::Exact }
    }

    /// What a new state would be worth to one who was told this and is so far away, in the game's units.
    fn worth(&mut self, (told, form): (&Told, Form), (now, delay): (Time, Duration)) -> f32 {
        if self.is_clocked {
            return f32::MAX;
        }

        // An error that has only just come about will have grown little by the next chance.
        let ripeness = told.age(now).div_duration_f32(RIPE).min(1.0);
        self.subject.drift(&told.state, form, delay + TAKE_UP) * ripeness.max(0.01)
    }
}

/// Whether a datagram is about to leave for a hearer anyway.
fn is_cheap(core: &Core, hearer: &mut Hearer) -> bool {
    let (Some(peer), now) = (core.links.get(hearer.peer), core.now()) else { return false };
    let owes = !core.links.is_plain() && peer.has_unanswered();
    hearer.owed_since = owes.then(|| hearer.owed_since.unwrap_or(peer.last_heard()));
    peer.has_cargo(now)
        || hearer.owed_since.is_some_and(|since| (now - since).abs_diff(ACK_PATIENCE) < ACK_PATIENCE / 5)
}

impl Voice {
    pub(super) fn pace(
        &mut self,
        core: &mut Core,
        mut offer: Offer<'_>,
        (settings, uplink): (&Settings, &Uplink),
        totals: &mut Totals,
    ) -> Result<(), OverlayError> {
        let (Some(own), now) = (core.space.own_at(offer.own), core.now()) else { return Ok(()) };
        Forecast::fetch(&self.hearers[..]);
        self.hearers.iter().take(AHEAD).for_each(|hearer| core.links.prefetch(hearer.peer));
        let share = if self.is_in_crowd() { settings.crowd_tolerance } else { settings.tolerance };
        let tolerance = own.presence.range as f32 * share * uplink.thrift;
        if now >= self.next_weighing && settings.has_concern {
            self.next_weighing = now + WEIGHING_GAP;
            core.space.prefetch_all();
            for hearer in self.hearers.iter_mut().filter(|hearer| hearer.bond == Bond::Near) {
                let presences = hearer.presences.iter().filter_map(|&id| core.space.get(id));
                hearer.concern =
                    presences.map(|it| offer.subject.concern(&it.neighbour())).fold(0.0, f32::max);
            }
        }
        totals.shared += self.pace_carriers(core, &mut offer, (settings, uplink), tolerance)?;

        let (is_in_crowd, period) = (self.is_in_crowd(), self.period(settings));
        for index in 0..self.hearers.len() {
            self.hearers.get(index + AHEAD).inspect(|later| core.links.prefetch(later.peer));
            let hearer = &mut self.hearers[index];
            let has_lapsed =
                || self.attending.iter().any(|&(peer, until)| peer == hearer.peer && until <= now);
            let is_heard = hearer.bond != Bond::Attending || !has_lapsed();
            let Some(peer) = core.links.get(hearer.peer).filter(|peer| peer.is_live() && is_heard) else {
                continue;
            };
            let (age, delay) = (hearer.told.age(now), peer.round_trip().map_or(ASSUMED_DELAY, |rtt| rtt / 2));

            let (form, longest, concern) = match hearer.bond {
                Bond::Far | Bond::Tie => (Form::Exact, POSITION_GAP, 0.0),
                Bond::Attending if offer.is_clocked => (Form::Exact, HEARTBEAT, 1.0),
                Bond::Attending => (Form::Guidance(HEARTBEAT), HEARTBEAT, 1.0),
                Bond::Near if is_in_crowd => (Form::Guidance(period), period, 0.0),
                Bond::Near if hearer.concern < SLIGHT => {
                    (Form::Guidance(GUIDANCE_GAP), GUIDANCE_GAP, hearer.concern)
                }
                Bond::Near => (offer.aimed(delay, settings), HEARTBEAT, hearer.concern),
            };
            let longest = if peer.is_lossy() { longest / 2 } else { longest };
            let discount = if concern > 0.0 && is_cheap(core, hearer) { settings.discount } else { 1.0 };

            let is_due = age >= longest.max(uplink.least_gap())
                || concern > 0.0
                    && age >= uplink.least_gap()
                    && offer.worth((&hearer.told, form), (now, delay)) * concern >= tolerance * discount;
            if !is_due {
                continue;
            }
            let speech = offer.speech(core, form)?;
            if hearer.tell(core, speech) {
                hearer.told.set(now, speech.words);
                hearer.owed_since = None;
                core.links.hurry(hearer.peer);
                let total =
                    if let Form::Guidance(_) = form { &mut totals.guidance } else { &mut totals.updates };
                *total += u64::from(hearer.bond >= Bond::Near);
            }
        }
        Ok(())
    }

    /// Gives the carriers a state if they are due one, and says how many got one.
    fn pace_carriers(
        &mut self,
        core: &mut Core,
        offer: &mut Offer<'_>,
        (settings, uplink): (&Settings, &Uplink),
        tolerance: f32,
    ) -> Result<u64, OverlayError> {
        let (now, period) = (core.now(), self.period(settings));
        if self.carriers.is_empty() {
            return Ok(0);
        }
        let form =
            if self.is_in_crowd() { Form::Sketch(period) } else { offer.aimed(2 * ASSUMED_DELAY, settings) };
        let age = self.shared.age(now);
        let worth = self.shared.at.map_or(0.0, |_| offer.worth((&self.shared, form), (now, ASSUMED_DELAY)));
        let is_urgent = match self.is_in_crowd() {
            true if worth == f32::INFINITY && now < self.next_alarm => return Ok(0),
            true => worth == f32::INFINITY,
            false => age >= uplink.least_gap() && (worth >= tolerance || age >= HEARTBEAT),
        };
        if is_urgent {
            let speech = offer.speech(core, form)?;
            self.share(core, speech, Haste::Now);
            self.next_alarm = now + ALARM_GAP;
            self.shared.set(now, speech.words);
            return Ok(self.carriers.len() as u64);
        }
        let (mut given, is_in_crowd) = (0, self.is_in_crowd());
        for carrier in self.carriers.iter_mut().filter(|carrier| is_in_crowd && carrier.due <= now) {
            if core.links.is_live(carrier.peer) {
                let period = carrier.period.unwrap_or(period);
                let speech = offer.speech(core, Form::Sketch(period))?;
                // A game that sends seldom cannot keep a timetable.
                let haste = if self.gap <= EARLY * 3 / 2 { Haste::Timed } else { Haste::Soon };
                given += u64::from(carrier.give(core, speech, haste));
                carrier.due = Some(carrier.due + period).filter(|&due| due > now).unwrap_or(now + period);
                self.shared.set(now, speech.words);
            }
        }
        Ok(given)
    }
}

/// A state that comes by the clock, with the game's way to write guidance.
pub(super) struct Clocked<'a> {
    pub state: &'a [u8],
    pub guide: &'a mut dyn FnMut(Duration, &mut Vec<u8>),
}

impl Subject for Clocked<'_> {
    fn write(&mut self, form: Form, bytes: &mut Vec<u8>) {
        if let Form::Guidance(horizon) | Form::Sketch(horizon) = form {
            (self.guide)(horizon, bytes);
        }
        if bytes.is_empty() {
            bytes.extend_from_slice(self.state);
        }
    }

    fn drift(&mut self, _: &[u8], _: Form, _: Duration) -> f32 {
        f32::MAX
    }
}
