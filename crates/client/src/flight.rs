//! Follows a match for one pilot, frame by frame, and keeps what a view forgets.

use std::time::Duration;

use beltfire_assembly::{Game, Link, Peers};
use beltfire_game::view::Event;
use beltfire_game::{Outfit, Purse, Request, Team, View};
use beltfire_render::{Colour, Scene};
use beltfire_sync::Arena;
use beltfire_world::World;
use beltfire_world::belt::Belt;
use beltfire_world::planet::PlanetId;
use glam::Vec2;

use crate::afoot::Outing;
use crate::chat::Log;
use crate::coach::{Coach, Prompt};
use crate::desk::Desk;
use crate::director::{Director, Take};
use crate::eye::Eye;
use crate::helm::SharedHelm;
use crate::news::News;
use crate::pulse::Pulse;
use crate::ready_room::Venue;
use crate::situation::{Situation, pilot_name};
use crate::stage::Stage;

pub(crate) struct Flight {
    game: Box<dyn Game>,
    pub(crate) helm: SharedHelm,
    /// Whether a bot has the seat, and the player only watches.
    pub(crate) is_show: bool,
    view: View,
    /// The match that the pilot is in, or was in last.
    scenery: Option<(Arena, Stage)>,
    link: Link,
    age: Duration,
    events_seen: u64,
    news: News,
    coach: Coach,
    log: Log,
    pub(crate) outing: Outing,
    pulse: Pulse,
    pub(crate) director: Director,
    /// The director's eye, while it takes the place of the pilot's.
    filmed: Option<Eye>,
    /// The outfit that this seat last asked for.
    worn: Option<Outfit>,
}

/// What one picture shows.
pub(crate) struct Frame<'a> {
    /// `None` until the pilot has a seat.
    pub(crate) now: Option<Situation<'a>>,
    pub(crate) belt: Option<&'a Belt>,
    pub(crate) prompt: Option<Prompt>,
    pub(crate) coach: &'a Coach,
    pub(crate) outing: &'a Outing,
    /// The length of all frames so far.
    pub(crate) age: Duration,
    pub(crate) desk: &'a Desk,
    pub(crate) server: Option<&'a str>,
    pub(crate) link: &'a Link,
    pub(crate) log: &'a Log,
    pub(crate) pulse: &'a Pulse,
    stage: Option<&'a Stage>,
}

impl Frame<'_> {
    /// The colour of the lights in each tile of a cavern, line by line.
    pub(crate) fn tints(&self) -> &[Colour] {
        self.stage.map_or(&[], Stage::tints)
    }

    pub(crate) fn fill(&self, scene: &mut Scene) {
        match self.stage.zip(self.now.as_ref()) {
            Some((stage, now)) => stage.fill(scene, now),
            None => scene.clear(),
        }
    }
}

impl Flight {
    pub(crate) fn new(mut game: Box<dyn Game>) -> Self {
        let (view, scenery, age, events_seen, news, coach, log, pulse) = Default::default();
        let (helm, link) = (SharedHelm::of(game.as_mut()), game.link());
        let (director, filmed, worn, outing) = Default::default();
        Self {
            game,
            helm,
            view,
            scenery,
            link,
            age,
            events_seen,
            news,
            coach,
            log,
            pulse,
            director,
            filmed,
            outing,
            worn,
            is_show: false,
        }
    }

    pub(crate) fn is_online(&self) -> bool {
        self.game.server().is_some()
    }

    pub(crate) fn link(&self) -> &Link {
        &self.link
    }

    pub(crate) fn server(&self) -> Option<&str> {
        self.game.server()
    }

    /// The pilot's part among real peers, and how many links it has.
    pub(crate) fn peers(&self) -> Option<(&Peers, u32)> {
        Some((self.pulse.peers.as_ref()?, self.pulse.beat().links.unwrap_or(0)))
    }

    pub(crate) fn is_seated(&self) -> bool {
        self.scenery.is_some()
    }

    /// How many teams there are to choose from, and which is the pilot's.
    pub(crate) fn teams(&self) -> (u8, Team) {
        let belt = self.scenery.as_ref().filter(|(arena, _)| arena.rules.is_belt());
        (belt.map_or(0, |(arena, _)| arena.rules.teams), self.view.own.team)
    }

    pub(crate) fn world(&self) -> Option<&World> {
        self.scenery.as_ref().map(|(arena, _)| &arena.world)
    }

    pub(crate) fn is_in_cavern(&self) -> bool {
        self.world().and_then(World::cavern).is_some()
    }

    pub(crate) fn is_on_foot(&self) -> bool {
        self.world().and_then(World::planet).is_some()
    }

    /// The planet whose pad would fetch the player, as it does from any land that is owned.
    pub(crate) fn recall(&self) -> Option<PlanetId> {
        let planet = self.world()?.planet()?;
        let parcel = self.view.scenery.parcels.get(&planet.site_at(self.view.own.body.feet())?.tile)?;
        parcel.deed.as_ref().map(|_| planet.id())
    }

    pub(crate) fn venue(&self) -> Option<Venue> {
        Some(Venue::of(&self.view, self.scenery.as_ref()?.0.rules.cavern?))
    }

    /// That of a belt on its own. A universe keeps its wallet itself.
    pub(crate) fn purse(&self) -> Option<Purse> {
        let rules = &self.scenery.as_ref()?.0.rules;
        (rules.is_belt() && !rules.gates).then_some(self.view.purse)
    }

    /// In a universe: looks around, and asks for what the keys of this frame want.
    pub(crate) fn roam(&mut self, desk: &Desk, seconds: f32) {
        let arena = self.scenery.as_ref().map(|(arena, _)| arena);
        let Some(arena) = arena.filter(|arena| arena.rules.gates || arena.rules.planets.is_some()) else {
            return self.outing = Outing::default();
        };
        let (eye, _) = self.helm.lock().sight(&self.view, arena, Vec2::ZERO);
        let requests = self.outing.step(&self.view, arena, &eye, desk, seconds);
        self.helm.lock().is_building = self.outing.mason.is_on;
        requests.into_iter().for_each(|request| self.game.request(request));
    }

    /// Asks for an outfit, unless this seat has asked for the same already.
    pub(crate) fn wear(&mut self, outfit: Outfit) {
        if self.is_seated() && !self.is_on_foot() && self.worn.replace(outfit) != Some(outfit) {
            self.request(Request::Refit(outfit));
        }
    }

    /// Shows the frames from here on through the director's camera.
    pub(crate) fn film(&mut self, take: Take) {
        self.filmed = self.scenery.as_ref().map(|(arena, _)| self.director.film(&self.view, arena, take));
    }

    pub(crate) fn stop_filming(&mut self) {
        if self.filmed.take().is_some() {
            self.director = Director::default();
        }
    }

    pub(crate) fn follow_next(&mut self) {
        self.director.follow_next(&self.view, 1);
    }

    /// Whom the director's camera is on.
    pub(crate) fn subject_name(&self) -> Option<String> {
        let player = self.director.subject()?;
        Some(pilot_name(&self.view, player))
    }

    pub(crate) fn request(&mut self, request: Request) {
        self.game.request(request);
    }

    /// Lets a frame's time pass. It should be well under the seconds for which a view keeps an event.
    pub(crate) fn advance(&mut self, time: Duration) {
        self.game.advance(time);
        (self.link, self.age) = (self.game.link(), self.age + time);
        // A pilot who has been sent away is left with the last picture.
        if matches!(self.link, Link::Over(_)) {
            return;
        }
        if let Some(arena) = self.game.view(&mut self.view) {
            if self.filmed.is_some() && !self.is_show {
                keep_what_is_seen(&mut self.view, &arena.world);
            }
            self.follow(arena, time);
            self.log.step(time, &self.view.chat);
            self.pulse.step(time, self.game.vitals());
            self.pulse.peers = self.game.peers();
        }
    }

    pub(crate) fn frame<'a>(&'a mut self, desk: &'a Desk, cursor: Vec2) -> Frame<'a> {
        let (view, news) = (&self.view, &self.news);
        let seen = self.scenery.as_mut().map(|(arena, stage)| {
            let mut helm = self.helm.lock();
            (helm.chase.lens, stage.lens) = (desk.preferences.lens(), desk.preferences.lens());
            stage.pointing = self.outing.pointing();
            helm.perch.prefers_cockpit = desk.preferences.cockpit;
            let cavern = arena.world.cavern();
            let is_in_cockpit = cavern.is_some() && self.filmed.is_none() && helm.perch.is_in_cockpit(view);
            let (eye, target) =
                self.filmed.map_or_else(|| helm.sight(view, arena, cursor), |eye| (eye, None));
            stage.follow(eye.position);
            let (rules, is_show) = (&arena.rules, self.is_show);
            (
                Situation { view, rules, news, eye, cursor, target, is_show, cavern, is_in_cockpit },
                (arena.world.belt(), &*stage),
            )
        });
        let (now, scenery) = seen.unzip();
        let (belt, stage) = scenery.unzip();
        let belt = belt.flatten();
        let (prompt, server) = (
            now.as_ref()
                .filter(|now| now.rules.planets.is_none())
                .and_then(|now| self.coach.prompt(now, desk)),
            self.game.server(),
        );
        Frame {
            now,
            belt,
            prompt,
            coach: &self.coach,
            outing: &self.outing,
            age: self.age,
            desk,
            server,
            link: &self.link,
            log: &self.log,
            pulse: &self.pulse,
            stage,
        }
    }

    fn follow(&mut self, arena: Arena, time: Duration) {
        let (view, seen) = (&self.view, self.events_seen);
        let fresh = view.events_after(&mut self.events_seen);
        // A new seat has its own clock. If events were missed, word of one may have been among them.
        let has_arrived = fresh.iter().any(|happening| matches!(happening.event, Event::Arrived(_)))
            || fresh.first().is_some_and(|first| first.serial > seen + 1);
        let is_as_before = |(was, _): &(Arena, Stage)| !has_arrived && *was == arena;
        if !self.scenery.as_ref().is_some_and(is_as_before) {
            self.news = self.news.afresh();
            (self.scenery, self.worn) = (None, None);
        }
        let (arena, stage) = self.scenery.get_or_insert_with(|| (arena.clone(), Stage::new(&arena.world)));
        self.news.step(view, fresh, &arena.rules);
        arena.world.cavern().into_iter().for_each(|cavern| self.news.cavern.step(view, fresh, cavern));
        stage.step(view, fresh);
        if arena.rules.planets.is_none() {
            self.coach.step(view, &arena.rules, self.news.tally, time.as_secs_f32());
        }
    }
}

/// A camera that leaves a pilot's ship must not find what walls hide from that ship.
fn keep_what_is_seen(view: &mut View, world: &World) {
    let here = view.own.body.position;
    view.ships.retain(|ship| !world.hides(here, ship.position));
    view.bolts.retain(|bolt| !world.hides(here, bolt.position));
}

#[cfg(test)]
mod tests {
    use beltfire_assembly::{Offline, Pilot, Settings};
    use beltfire_world::Position;

    use super::*;
    use crate::input::{Action, Input};

    /// Where the ship starts, and the pilot's view after twelve seconds of boosting into a fight, guns blazing.
    fn fly(frames_per_s: u32) -> (Position, View) {
        let mut settings = Settings::default();
        settings.players = 16;
        let game = Offline::new(&settings, &Default::default(), Pilot::Person).unwrap();
        let (mut flight, mut input) = (Flight::new(Box::new(game)), Input::default());
        flight.advance(Duration::from_secs(2));
        let start = flight.view.own.body.position;
        input.set(Action::Boost, 1.0);
        input.set(Action::Fire, 1.0);
        let cursor = Vec2::new(0.03, 0.0);
        input.cursor = cursor;
        flight.helm.lock().input = input;
        let time = |frame: u32| Duration::from_micros(u64::from(frame) * 1_000_000 / u64::from(frames_per_s));
        for frame in 0..12 * frames_per_s {
            flight.advance(time(frame + 1) - time(frame));
            assert!(flight.frame(&Desk::default(), cursor).now.is_some());
        }
        (start, flight.view)
    }

    #[test]
    fn the_frame_rate_does_not_change_the_outcome() {
        let (start, slowest) = fly(5);
        assert!(slowest.own.body.position != start && !slowest.events.is_empty());
        for frames_per_s in [30, 59, 144, 240] {
            let (_, view) = fly(frames_per_s);
            assert_eq!((view.own, &view.ships), (slowest.own, &slowest.ships), "at {frames_per_s}");
        }
    }
}
