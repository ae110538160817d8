//! What to simulate, and for how long.

use std::path::Path;
use std::time::Duration;

use beltfire_assembly::keys::units::duration;
use beltfire_assembly::keys::{Keys, Origins, suggestion};
use beltfire_assembly::{InputError, Settings, key};
use beltfire_net::overlay::Registry;

use crate::Fault;

const LONGEST: Duration = Duration::from_secs(24 * 3_600);

/// One experiment. The default is `belt-war`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The match and its network.
    pub settings: Settings,
    /// How long it runs before it is measured.
    pub warmup: Duration,
    /// How long it is measured.
    pub duration: Duration,
    /// What goes wrong.
    pub faults: Vec<Fault>,
    pub(crate) origins: Origins,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            warmup: Duration::from_secs(10),
            duration: Duration::from_secs(60),
            faults: Vec::new(),
            origins: Origins::default(),
        }
    }
}

impl Scenario {
    /// The names of the built-in scenarios, each with what it is.
    pub const BUILT_IN: &[(&str, &str)] = &[(
        "belt-war",
        "Teams of bots fight over upgrade points, in a belt that grows with the player count.",
    )];

    /// The built-in scenario with that name.
    pub fn built_in(name: &str) -> Result<Self, InputError> {
        if name == "belt-war" {
            return Ok(Self::default());
        }
        let names: Vec<_> = Self::BUILT_IN.iter().map(|&(name, _)| name).collect();
        let cause = format!(
            "no such scenario; the built-in ones are {}{}",
            names.join(", "),
            suggestion(name, &names)
        );
        Err(InputError::new(name, cause))
    }

    /// A built-in scenario, or else a TOML file. Keys that a file leaves out are as in `belt-war`, and its paths
    /// start from its own folder.
    pub fn load(name: &Path, registry: &Registry) -> Result<Self, InputError> {
        let built_in = Self::built_in(&name.to_string_lossy());
        let looks_like_a_path = name.extension().is_some() || name.components().count() > 1;
        if built_in.is_ok() || !(looks_like_a_path || name.exists()) {
            return built_in;
        }
        let mut scenario = Self::default();
        scenario.origins = Self::keys(registry).read_file(&mut scenario, name)?;
        scenario.settings.folder = name.parent().unwrap_or(Path::new("")).to_owned();
        Ok(scenario)
    }

    /// The keys, with the overlays in `registry` as choices of network.
    pub fn keys(registry: &Registry) -> Keys<Self> {
        let own = [
            key!(
                Self,
                "warmup",
                warmup,
                duration().within(Duration::ZERO..=LONGEST),
                "How long to run before measuring."
            ),
            key!(
                Self,
                "duration",
                duration,
                duration().within(Duration::from_secs(1)..=LONGEST),
                "How long to measure."
            ),
            key!(
                Self,
                "faults",
                faults,
                Fault::form(),
                "none, or a list such as [\"crash 30% at 20s\", \"partition 50% at 30s for 15s\"].\nTimes count from the end of the warm-up."
            ),
        ];
        let settings = Settings::keys(registry).0.into_iter();
        let settings =
            settings.map(|key| key.inside(|whole: &Self| &whole.settings, |whole| &mut whole.settings));
        Keys(own.into_iter().chain(settings).collect())
    }
}
