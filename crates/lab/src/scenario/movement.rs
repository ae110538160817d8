//! Fits a scenario to the movement that it names.

use std::sync::Arc;
use std::time::Duration;

use beltfire_assembly::{Choreography, InputError, Messages, Movement, Stint};
use beltfire_net::overlay::Registry;
use beltfire_sync::Smoothing;

use super::{Incident, Scenario};

const SECOND: Duration = Duration::from_secs(1);

impl Scenario {
    /// The scenario as it will be run, checked. A movement file is read, and settles whichever of `players`,
    /// `duration`, `teams` and `smoothing` were not given.
    pub(crate) fn prepare(&self, registry: &Registry) -> Result<Self, InputError> {
        let (mut prepared, settings) = (self.clone(), &self.settings);
        let own = Self::own_keys();
        own.check(&own.values(self), "scenario")?;
        match &settings.movement {
            Movement::File(path) => Choreography::read(settings, path, self.movement_from, self.length())
                .and_then(|read| prepared.fit(read))
                .map_err(|error| self.locate(error, registry))?,
            Movement::Waypoint if settings.messages == Some(Messages::Game) => {
                prepared.settings.choreography =
                    Some(Choreography::of_waypoints(settings, self.most_players(), self.length()).into());
            }
            _ => {}
        }
        prepared.check(registry).map(|()| prepared)
    }

    /// Whether its own keys bring players and take them away. Otherwise a replay does.
    pub(crate) fn has_turnover(&self) -> bool {
        let is_turnover = |it: &Incident| !matches!(it, Incident::Partition { .. } | Incident::Crowd { .. });
        self.churn.is_some() || self.timeline.iter().any(is_turnover)
    }

    /// The players of its choreography who come and go as they did there, by place.
    pub(crate) fn stints(&self) -> &[Stint] {
        self.settings
            .choreography
            .as_ref()
            .filter(|it| it.is_replay && !self.has_turnover())
            .map_or(&[], |it| &it.stints)
    }

    fn gives(&self, key: &str) -> bool {
        self.settings.folders.contains_key(key)
    }

    fn fit(&mut self, mut read: Choreography) -> Result<(), InputError> {
        let refuse = |key, cause: String| Err(InputError::new(key, cause).about(key));
        let left = Duration::from_secs(read.length.saturating_sub(self.warmup).as_secs());
        let seconds = read.length.as_secs();
        if let Some(late) = self.timeline.iter().find(|it| read.is_replay && it.span().0 >= left) {
            return refuse(
                "timeline",
                format!("`{}` comes after the end of the replay, which has {seconds} s", late.text()),
            );
        }
        if left < self.duration && !self.gives("duration") && left >= SECOND {
            self.duration = left;
        } else if read.is_replay && left < self.duration {
            let cause = format!(
                "the replay has {seconds} s, which is less than the warm-up and the duration together"
            );
            return refuse(if left < SECOND { "warmup" } else { "duration" }, cause);
        }

        // Those who come during the warm-up start with the rest, unless they are gone again by its end.
        let settled = self.warmup.max(SECOND);
        read.stints.retain(|stint| self.has_turnover() || stint.until.is_none_or(|until| until > settled));
        let first = read.stints.partition_point(|stint| stint.from <= settled);

        let wanted = self.settings.players as usize;
        if first == 0 || self.gives("players") && wanted > first {
            return refuse("players", format!("the movement has only {first} at its start"));
        }
        let players = if self.gives("players") || self.has_turnover() { wanted.min(first) } else { first };
        // If only some are wanted, people come first.
        read.stints[..first].sort_by_key(|stint| (!stint.is_person, stint.player));
        read.stints[..players].sort_by_key(|stint| stint.player);
        if read.is_replay {
            read.stints.drain(players..first);
        }
        self.settings.players = players as u32;
        if !read.is_replay && self.most_players() as usize > first {
            return refuse(
                "timeline",
                format!("it makes {} players, and the movement has only {first}", self.most_players()),
            );
        }

        match read.war {
            Some((_, teams)) if self.gives("teams") && teams != self.settings.rules.teams => {
                return refuse("teams", format!("the replay has {teams}"));
            }
            Some((_, teams)) => self.settings.rules.teams = teams,
            None => {}
        }
        if let Some(input) = &mut read.input {
            input.summary += &format!(
                ". The run has {players} at first, and takes {} s",
                (self.warmup + self.duration).as_secs()
            );
            input.summary +=
                if left < self.duration { "; after the file's end they stand still" } else { "" };
        }
        self.settings.choreography = Some(Arc::new(read));
        if self.settings.is_walking() && !self.gives("smoothing") {
            self.settings.netcode.smoothing = Smoothing::Off;
        }
        Ok(())
    }

    /// Bots in the same belt as its replay, on a quick server, for half a minute at most.
    pub(crate) fn baseline(&self) -> Option<Self> {
        let read = self.settings.choreography.as_ref().filter(|it| it.war.is_some() && self.has_baseline)?;
        let mut bots = Self {
            // They are as far into their match, or far enough that the start no longer shows.
            warmup: self.warmup + read.from.min(60 * SECOND),
            duration: self.duration.min(30 * SECOND),
            viewers: self.viewers,
            has_baseline: false,
            ..Self::default()
        };
        let (settings, given) = (&mut bots.settings, &self.settings);
        (settings.players, settings.seed, settings.bot_skill) = (given.players, given.seed, given.bot_skill);
        (settings.rules, settings.choreography) = (given.rules.clone(), Some(read.stage().into()));
        settings.latency = beltfire_assembly::LatencySource::Constant(Duration::from_millis(20));
        Some(bots)
    }
}
