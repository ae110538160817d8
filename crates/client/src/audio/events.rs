//! What the pilot is told: hits, losses, pay, the end of a match, and word from others.

use beltfire_game::view::Event;
use beltfire_game::{Moment, PlayerId, SignalKind};
use beltfire_sound::{Cue, Delivery};
use beltfire_world::Position;

use super::score::Now;
use super::sheet::{Sheet, at, toward};

/// The least seconds between the sounds of others' quick messages, and of chat. Bots have much to say.
const SIGNAL_GAP: f32 = 5.0;
const CHAT_GAP: f32 = 1.0;

#[derive(Debug, Default)]
pub(super) struct Events {
    /// When the newest waypoint arrived, and the serial of the newest line of chat.
    waypoint: Option<Moment>,
    remark: u64,
    signalled: Option<Moment>,
    chatted: Option<Moment>,
}

impl Events {
    pub(super) fn step(&mut self, now: &Now<'_>, sheet: &mut Sheet) {
        now.fresh.iter().for_each(|happening| hear(happening.event, now, sheet));
        self.hear_signals(now, sheet);
        let Some(remark) = now.view.chat.last() else { return };
        let is_own = remark.speaker.as_ref().is_some_and(|speaker| speaker.player == now.view.own.player);
        let is_new = std::mem::replace(&mut self.remark, remark.serial) != remark.serial;
        if is_new && !is_own && now.is_due(&mut self.chatted, CHAT_GAP) {
            sheet.play(Cue::Chat, Delivery::HERE);
        }
    }

    fn hear_signals(&mut self, now: &Now<'_>, sheet: &mut Sheet) {
        let newest = self.waypoint;
        for waypoint in now.view.waypoints.iter().filter(|waypoint| Some(waypoint.at) > newest) {
            self.waypoint = self.waypoint.max(Some(waypoint.at));
            let cue = match waypoint.signal.kind {
                SignalKind::Help => Cue::SignalHelp,
                SignalKind::Capture => Cue::SignalCapture,
                SignalKind::Defend => Cue::SignalDefend,
                _ => Cue::SignalEnemy,
            };
            if now.is_listener(waypoint.from) {
                sheet.play(cue, Delivery::HERE);
            } else if now.is_pilot && now.is_due(&mut self.signalled, SIGNAL_GAP) {
                sheet.play(cue, toward(waypoint.signal.at - now.ear).gain(0.7));
            }
        }
    }
}

fn hear(event: Event, now: &Now<'_>, sheet: &mut Sheet) {
    let here = Delivery::HERE;
    match event {
        // These are for `afoot` to hear.
        Event::Hit { .. } | Event::Destroyed { .. } if now.world.planet().is_some() => {}
        Event::Hit { shooter, victim, position } => hit(shooter, victim, position, now, sheet),
        Event::Destroyed { victim, .. } if now.is_listener(victim) => sheet.play(Cue::Death, here),
        // The pilot's own kill carries further, and is confirmed unless it was a friend.
        Event::Destroyed { victim, killer: Some(killer), position, .. } if now.is_listener(killer) => {
            sheet.play(Cue::Explosion, at(position).gain(1.4));
            if now.rules.are_foes(victim, killer) {
                sheet.play(Cue::Kill, here.after(0.08));
            }
        }
        Event::Destroyed { position, .. } if now.hears(position) => {
            sheet.play(Cue::Explosion, at(position).gain(0.8))
        }
        Event::Jumped { player, position } if !now.is_listener(player) => {
            sheet.play(Cue::Teleport, at(position).gain(0.6));
        }
        Event::PlatformHit { position, .. } => sheet.play(Cue::Hit, at(position).pitch(0.7).gain(1.5)),
        Event::PlatformLost { position, .. } => sheet.play(Cue::Explosion, at(position).pitch(0.8)),
        Event::Paid { .. } if now.is_pilot => sheet.play(Cue::Pay, here.after(0.55)),
        Event::Bought(_) if now.is_pilot => sheet.play(Cue::Purchase, here),
        Event::Denied(_) | Event::MoveRefused(_) if now.is_pilot => sheet.play(Cue::Denied, here),
        Event::MatchEnded { winner: None } => sheet.play(Cue::Draw, here),
        Event::MatchEnded { winner } if winner == Some(now.view.own.team) => sheet.play(Cue::Victory, here),
        Event::MatchEnded { .. } => sheet.play(Cue::Defeat, here),
        _ => {}
    }
}

fn hit(shooter: PlayerId, victim: PlayerId, position: Position, now: &Now<'_>, sheet: &mut Sheet) {
    if now.is_listener(victim) {
        let source = now.view.ship(shooter).map(|ship| ship.position).filter(|&gun| now.hears(gun));
        let source = source.unwrap_or(position);
        return sheet.play(Cue::HitTaken, toward(source - now.view.own.body.position));
    }
    if now.hears(position) {
        sheet.play(Cue::Hit, at(position));
    }
    if now.is_listener(shooter) {
        // The tick rises as the target weakens.
        let harm = now.view.ship(victim).map_or(0.0, |ship| 1.0 - ship.health);
        sheet.play(Cue::HitDealt, Delivery::HERE.pitch(0.85 + 0.35 * harm));
    }
}
