//! The simulated network that settings give: its delays, each player's line, and the server's place.

mod deal;
mod latency;

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use beltfire_net_sim::{Access, Config, HostConfig, Line, Site, Trace};

use self::deal::Deal;
use crate::files::Source;
use crate::{Class, ClassLine, Input, InputError, Settings};

/// A match's simulated network, with its files read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Links {
    /// What a simulation of it starts from.
    pub config: Config,
    /// The files that were read.
    pub inputs: Vec<Input>,
    /// One for each class, or a single one if there are no classes.
    kinds: Vec<Kind>,
    deal: Option<Deal>,
    server_site: Option<Site>,
}

#[derive(Debug)]
struct Kind {
    name: &'static str,
    /// With a trace's mean as its rate.
    access: Access,
    line: Line,
    delay: Duration,
}

impl Settings {
    /// The simulated network that these settings give.
    pub fn links(&self) -> Result<Links, InputError> {
        let (mut config, mut inputs) = (Config::new(self.seed), Vec::new());
        config.latency = latency::model(self, &mut inputs)?;
        (config.transport, config.conditions) = (self.transport, self.conditions);
        let server_site =
            self.server_site.as_ref().map(|name| latency::site(&config.latency, name)).transpose()?;
        let deal = (!self.classes.is_empty()).then(|| Deal::new(self)).transpose()?;

        let mut kinds = Vec::new();
        for &(class, _) in &self.classes {
            let (names, line) = (class.names(), &self.lines[class as usize]);
            kinds.push(self.kind(names.class, line, [names.uplink, names.downlink], &mut inputs)?);
        }
        if deal.as_ref().is_none_or(Deal::has_others) {
            let line = ClassLine { access: self.access, traces: self.traces.clone(), ..ClassLine::default() };
            kinds.push(self.kind(Class::OTHER, &line, ["uplink", "downlink"], &mut inputs)?);
        } else if let Some(key) = [("uplink", &self.traces.up), ("downlink", &self.traces.down)]
            .into_iter()
            .find_map(|(key, trace)| trace.as_ref().and(Some(key)))
        {
            let class = kinds[kinds.len() - 1].name;
            let cause = format!(
                "every player is in a class, so none would follow this trace; give it as `{class}.{key}`"
            );
            return Err(InputError::new(key, cause).about(key));
        }
        Ok(Links { config, inputs, kinds, deal, server_site })
    }

    fn kind(
        &self,
        name: &'static str,
        given: &ClassLine,
        [up_key, down_key]: [&'static str; 2],
        inputs: &mut Vec<Input>,
    ) -> Result<Kind, InputError> {
        let mut read = |key, path: &Option<PathBuf>| {
            let Some(path) = path else { return Ok(None) };
            let choices = "a link is a Mahimahi trace, a rate such as `1Mbit/s`, or `unlimited`";
            let file = Source::read(self, key, path, Trace::MAX_BYTES, choices)?;
            let trace = Trace::parse(&file.bytes).map_err(|error| file.refuse(error))?;
            inputs.push(file.input(format!("Trace for {key}: {trace}")));
            Ok(Some(trace))
        };
        let (mut access, mut line) = (given.access, Line::default());
        (line.up_trace, line.down_trace) =
            (read(up_key, &given.traces.up)?, read(down_key, &given.traces.down)?);
        (line.loss, line.loss_burst, line.jitter) = (given.loss, given.loss_burst, given.jitter);
        access.up_bytes_per_s = line.up_trace.as_ref().map(Trace::bytes_per_s).or(access.up_bytes_per_s);
        access.down_bytes_per_s =
            line.down_trace.as_ref().map(Trace::bytes_per_s).or(access.down_bytes_per_s);
        Ok(Kind { name, access, line, delay: given.delay })
    }
}

impl Links {
    /// The names of the classes, as they were given, and then `other` unless their shares make 100%. It is empty if
    /// none were given.
    pub fn classes(&self) -> impl Iterator<Item = &'static str> {
        self.kinds.iter().filter(|_| self.deal.is_some()).map(|kind| kind.name)
    }

    /// Which of the [`classes`](Self::classes) whoever has that place is of.
    pub fn class(&self, place: u32) -> Option<usize> {
        self.deal.as_ref().map(|deal| deal.class(place))
    }

    /// The host of the player with that number, in that place. Its site, its offset in a trace and its bad spells follow
    /// from the number, so they are the same on every network.
    pub fn player(&self, place: u32, player: u32) -> HostConfig {
        let Kind { access, line, delay, .. } = &self.kinds[self.class(place).unwrap_or(0)];
        let mut host = HostConfig::new(self.config.latency.site(player as usize).delayed(*delay), *access);
        host.line = line.clone();
        host.line.stream = Some(player.into());
        host
    }

    /// The host of the server or hub of these places. Unless it was given a site, it is where their mean round trip is
    /// least.
    pub fn centre(&self, places: Range<u32>) -> HostConfig {
        let latency = &self.config.latency;
        let central =
            || latency.central_site(&Vec::from_iter(places.map(|place| latency.site(place as usize))));
        HostConfig::server(self.server_site.unwrap_or_else(central))
    }
}
