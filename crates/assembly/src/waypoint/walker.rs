//! A seat whose ship only walks.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use beltfire_game::belt::Script;
use beltfire_game::view::{OwnShip, ShipView};
use beltfire_game::{Command, Moment, PlayerId, Request, View};
use beltfire_net::overlay::{Overlay, Presence, PresenceId};
use beltfire_net::{Event, Forecast, Node, Outbox, Time};
use beltfire_sync::{Arena, Detail, Journal, Seat, Vitals, Witness};
use beltfire_world::Position;
use glam::Vec3;

use super::line::News;
use super::rounds::Rounds;
use super::walk::Walk;
use super::{Line, Report};
use crate::Settings;

/// As in the game, a silent ship is shown for this long.
pub(super) const SHOWN_FOR: Duration = Duration::from_secs(2);

/// It moves steadily, reports where it is once a round, and shows the others where they last reported.
pub(crate) struct Walker {
    line: Line,
    own: OwnShip,
    arena: Arena,
    range: u64,
    route: Route,
    /// When its first round is, from the start of the match. Routes go by that, so they are the same on every network.
    began: i64,
    rounds: Rounds,
    others: Others,
    is_leaving: bool,
    has_left: bool,
    journal: Journal,
}

enum Route {
    Random(Walk),
    Scripted(Arc<Script>),
}

/// The newest report of each, and when it came.
#[derive(Default)]
struct Others(BTreeMap<PlayerId, (Report, Time)>);

impl Others {
    fn learn(&mut self, now: Time, news: News) {
        match news {
            News::At(report)
                if self.0.get(&report.player).is_some_and(|(held, _)| held.tick >= report.tick) => {}
            News::At(report) => _ = self.0.insert(report.player, (report, now)),
            News::Left(player) => _ = self.0.remove(&player),
        }
    }
}

impl Walker {
    /// It starts at `now`.
    pub(crate) fn new(
        line: Line,
        (place, player): (u32, PlayerId),
        now: Time,
        arena: &Arena,
        settings: &Settings,
    ) -> Self {
        let ((walk, phase), mut own) = (Walk::of(settings, player), OwnShip::default());
        let rounds = Rounds::new(settings.netcode.send_rate, phase);
        let script = settings.choreography.as_ref().and_then(|it| it.script(place)).cloned();
        (own.player, own.team, own.gun.range) = (player, arena.rules.team_of(player), 0.0);
        let mut walker = Self {
            line,
            own,
            arena: arena.clone(),
            range: settings.interest_range(),
            began: Moment::parts(now - Time::ZERO + rounds.delay),
            rounds,
            route: script.map_or(Route::Random(walk), Route::Scripted),
            others: Others::default(),
            is_leaving: false,
            has_left: false,
            journal: Journal::default(),
        };
        walker.line.place(walker.presence(Moment(0)));
        walker
    }

    /// Where it is and how it is moving, at a time on its own clock.
    fn at(&self, now: Moment) -> (Position, Vec3) {
        match &self.route {
            Route::Random(walk) => walk.at(now + self.began),
            Route::Scripted(script) => {
                let cue = script.at(now + self.began);
                (cue.position, cue.velocity)
            }
        }
    }

    fn presence(&self, now: Moment) -> Presence {
        let (id, team) = (PresenceId(self.own.player.0.into()), self.own.team.index() as u8);
        Presence { id, team, position: self.at(now).0.units(), range: self.range }
    }
}

impl Node for Walker {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        self.line.handle(now, event, out, |news| self.others.learn(now, news));
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        if std::mem::take(&mut self.is_leaving) {
            self.line.leave(now, out);
        }
        self.line.wake(now, out);
        if let Some(tick) = self.rounds.take(now).filter(|_| !self.has_left) {
            if let Route::Random(walk) = &mut self.route {
                walk.advance(Moment::from(tick) + self.began);
            }
            let report = Report { player: self.own.player, tick, position: self.at(tick.into()).0 };
            self.line.report(now, self.presence(tick.into()), report, out);
            self.others.0.retain(|_, &mut (_, heard)| now - heard < SHOWN_FOR);
        }
        self.line.drain(|news| self.others.learn(now, news));
    }

    fn next_wake(&self) -> Option<Time> {
        let overlay = self.line.as_overlay().and_then(Node::next_wake);
        Some(if self.is_leaving { Time::ZERO } else { self.rounds.next().min(overlay.unwrap_or(Time::MAX)) })
    }

    fn prefetch(&self, forecast: Forecast) {
        match forecast.behind(1) {
            None => Forecast::fetch(self),
            Some(forecast) => {
                self.line.as_overlay().into_iter().for_each(|overlay| overlay.prefetch(forecast))
            }
        }
    }
}

impl Seat for Walker {
    fn command(&mut self, _: Command) {}

    fn controls(&self) -> Command {
        Command::default()
    }

    fn request(&mut self, _: Request) {}

    fn leave(&mut self) {
        (self.is_leaving, self.has_left) = (!self.has_left, true);
    }

    fn overlay(&self) -> Option<&dyn Overlay> {
        self.line.as_overlay()
    }

    fn view(&self, now: Time, detail: Detail, view: &mut View) -> bool {
        if !self.line.has_joined {
            return false;
        }
        (view.now, view.own) = (self.rounds.moment(now), self.own);
        (view.own.body.position, view.own.body.velocity) = self.at(view.now);
        view.ships.clear();
        if detail < Detail::Ships {
            return true;
        }
        view.ships.extend(self.others.0.values().filter(|&&(_, heard)| now - heard < SHOWN_FOR).map(
            |(report, _)| {
                let mut ship = ShipView::default();
                (ship.player, ship.team) = (report.player, self.arena.rules.team_of(report.player));
                (ship.position, ship.shown, ship.newest) = (report.position, report.tick.into(), report.tick);
                ship
            },
        ));
        true
    }

    fn arena(&self) -> Option<&Arena> {
        self.line.has_joined.then_some(&self.arena)
    }

    fn vitals(&self, _: Time) -> Vitals {
        Vitals::default()
    }
}

impl Witness for Walker {
    fn journal(&self) -> &Journal {
        &self.journal
    }
}
