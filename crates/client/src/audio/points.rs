//! Captures, regenerators and the beams of platforms.

use std::collections::BTreeMap;

use beltfire_game::Moment;
use beltfire_game::belt::{PointState, Standings};
use beltfire_game::view::PointView;
use beltfire_sound::{Cue, Delivery, Loop};
use beltfire_world::belt::{PointId, PointKind};

use super::score::Now;
use super::sheet::{Sheet, at, toward};

/// A capture climbs a major scale, in semitones.
const SCALE: [f32; 8] = [0.0, 2.0, 4.0, 5.0, 7.0, 9.0, 11.0, 12.0];
/// The least seconds between two warnings that a point is being taken, and that a capture is held up.
const THREAT_GAP: f32 = 12.0;
const CONTEST_GAP: f32 = 4.0;
/// The news of a capture takes a moment to arrive, in which a ship can drift this many radii out.
const DRIFT: f32 = 1.25;

#[derive(Debug, Default)]
pub(super) struct Points {
    /// As of the last frame.
    states: BTreeMap<PointId, PointState>,
    standings: Standings,
    threatened: Option<Moment>,
    contested: Option<Moment>,
}

impl Points {
    pub(super) fn step(&mut self, now: &Now<'_>, sheet: &mut Sheet) {
        let (view, team) = (now.view, now.view.own.team);
        let standings = std::mem::replace(&mut self.standings, view.standings);
        let states = view.points.iter().map(|point| (point.id, point.state)).collect();
        let before = std::mem::replace(&mut self.states, states);
        for point in &view.points {
            beams(point, now, sheet);
            if let Some(was) = before.get(&point.id).filter(|_| standings.epoch == view.standings.epoch) {
                self.hear_owner(was, point, now, sheet);
                self.hear_capture(was, point, now, sheet);
            }
        }
        regenerator(now, sheet);
        if view.standings.level(team) > standings.level(team) {
            sheet.play(Cue::LevelUp, Delivery::HERE.after(1.2));
        }
    }

    fn hear_owner(&mut self, was: &PointState, point: &PointView, now: &Now<'_>, sheet: &mut Sheet) {
        let (state, team) = (&point.state, Some(now.view.own.team));
        let afar = toward(point.position - now.ear).gain(0.5);
        let delivery = if now.is_within(point, DRIFT) { Delivery::HERE } else { afar };
        let is_claimed = was.claimant.is_none() && state.claimant.is_some();
        match (was.owner == team, state.owner == team) {
            (false, true) => sheet.play(Cue::PointGained, delivery),
            (true, false) if state.owner.is_some() => sheet.play(Cue::PointLost, delivery.gain(1.3)),
            (true, true) if is_claimed && now.is_due(&mut self.threatened, THREAT_GAP) => {
                sheet.play(Cue::PointThreatened, delivery.gain(1.3));
            }
            _ => {}
        }
    }

    /// The capture that the pilot has a hand in.
    fn hear_capture(&mut self, was: &PointState, point: &PointView, now: &Now<'_>, sheet: &mut Sheet) {
        let (state, team) = (&point.state, Some(now.view.own.team));
        if point.id.kind() != PointKind::Upgrade || !now.is_within(point, 1.0) {
            return;
        }
        if state.contested && !was.contested && now.is_due(&mut self.contested, CONTEST_GAP) {
            sheet.play(Cue::Contested, Delivery::HERE);
        }
        if state.contested || state.claimant.is_none() {
            return;
        }
        // While an enemy's claim is being undone, the hum runs down.
        let progress = state.progress(now.rules);
        sheet.hold(Loop::Charge, 0, Delivery::HERE.pitch(progress.exp2()).gain(0.7 + 0.5 * progress));
        let step = |state: &PointState| (state.progress(now.rules) * SCALE.len() as f32) as usize;
        if state.claimant == team && (was.claimant != team || step(state) > step(was)) {
            let semitones = SCALE[step(state).min(SCALE.len() - 1)];
            sheet.play(Cue::CaptureStep, Delivery::HERE.pitch((semitones / 12.0).exp2()));
        }
    }
}

fn beams(point: &PointView, now: &Now<'_>, sheet: &mut Sheet) {
    for platform in point.state.platforms() {
        let (Some(target), position) = (platform.target, platform.position(point.position)) else { continue };
        let key = u64::from(platform.owner.0) << 32 ^ platform.expires.0 as u64;
        let is_on_pilot = now.is_listener(target) && now.flown().is_some();
        sheet.hold(
            Loop::Beam,
            key,
            if is_on_pilot { toward(position - now.ear) } else { at(position).gain(0.7) },
        );
    }
}

/// The nearest hums, and sings while it heals the pilot.
fn regenerator(now: &Now<'_>, sheet: &mut Sheet) {
    let all = now.view.points.iter().filter(|point| point.id.kind() == PointKind::Regenerator);
    let distance = |point: &&PointView| point.position.distance(now.ear);
    let Some(point) = all.min_by(|a, b| distance(a).total_cmp(&distance(b))) else { return };
    if !now.is_within(point, 1.0) {
        return sheet.hold(Loop::Regenerator, 0, at(point.position).gain(0.7));
    }
    let (own, before) = (&now.view.own, &now.before);
    let is_healing = own.health < own.full;
    sheet.hold(Loop::Regenerator, 0, Delivery::HERE.gain(if is_healing { 1.0 } else { 0.45 }));
    if !is_healing && before.health < before.full && before.life == own.life {
        sheet.play(Cue::Repaired, Delivery::HERE);
    }
}
