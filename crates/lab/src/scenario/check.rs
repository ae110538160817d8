//! What is known of a run before its match is built.

use beltfire_assembly::{Input, InputError, Mode, Movement};
use beltfire_net::overlay::Registry;
use serde_json::{Map, Value};

use super::{Incident, Scenario};

impl Scenario {
    /// Whether its keys go together. It reads no file.
    pub(crate) fn check(&self, registry: &Registry) -> Result<(), InputError> {
        let own = Self::own_keys();
        own.check(&own.values(self), "scenario")?;
        self.check_timeline()
            .and_then(|()| {
                // A network must have room for those who join later too.
                let mut settings = self.settings.clone();
                settings.players = self.most_players();
                settings.check(registry)
            })
            .map_err(|error| self.locate(error, registry))
    }

    fn check_timeline(&self) -> Result<(), InputError> {
        let settings = &self.settings;
        // A replay may be of a match that had the crowd.
        let is_war = match &settings.choreography {
            Some(read) => read.war.is_some(),
            None => settings.movement != Movement::Waypoint,
        };
        for item in &self.timeline {
            let cause = match item {
                _ if item.span().0 >= self.duration => {
                    "comes after the measured time has ended; lengthen the duration, or change the timeline"
                }
                Incident::Join { .. } if settings.mode == Mode::Cavern => {
                    "cannot be, since the caverns are full from the start"
                }
                Incident::Crowd { .. } if settings.mode != Mode::Belt || !is_war => "needs bots in a belt",
                _ => continue,
            };
            return Err(InputError::new("timeline", format!("`{}` {cause}", item.text())).about("timeline"));
        }
        if self.churn.is_some()
            && !settings.is_walking()
            && settings.choreography.as_ref().is_some_and(|it| !it.is_replay)
        {
            return Err(InputError::new(
                "churn",
                "its newcomers would have no movement; set messages=positions",
            )
            .about("churn"));
        }
        Ok(())
    }

    /// Adds the line of the scenario's file to an error about a key that it gave.
    pub(crate) fn locate(&self, error: InputError, registry: &Registry) -> InputError {
        self.origins.locate(error, &Self::keys(registry).values(self))
    }

    /// The `scenario` of `summary.json`: every key, and the hashes of the files that were read.
    pub(crate) fn described(&self, registry: &Registry, inputs: &[Input]) -> Map<String, Value> {
        let hashes =
            inputs.iter().map(|input| (format!("{}_sha256", input.key), input.sha256.clone().into()));
        Self::keys(registry).values(self).into_iter().chain(hashes).collect()
    }
}
