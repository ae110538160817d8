//! What is known of a run before its match is built.

use beltfire_assembly::{Input, InputError};
use beltfire_net::overlay::Registry;
use serde_json::{Map, Value};

use super::Scenario;

impl Scenario {
    /// Whether its keys go together. It reads no file.
    pub(crate) fn check(&self, registry: &Registry) -> Result<(), InputError> {
        let own = Self::own_keys();
        own.check(&own.values(self), "scenario")?;
        if let Some(late) = self.faults.iter().find(|fault| fault.span().0 >= self.duration) {
            let cause = format!(
                "`{}` comes after the measured time has ended; lengthen the duration, or set other faults",
                late.text()
            );
            return Err(self.locate(InputError::new("faults", cause).about("faults"), registry));
        }
        self.settings.check(registry).map_err(|error| self.locate(error, registry))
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
