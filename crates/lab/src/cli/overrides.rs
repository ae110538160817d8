//! The flags that `play` and `sim` share. Each is a short way to set a key.

use beltfire_assembly::InputError;
use beltfire_assembly::keys::Keys;
use clap::Args;

/// A key, and the value of its flag.
type Flag<'a> = (&'a str, &'a Option<String>);

/// The flags that set a match's keys.
#[derive(Args, Default)]
#[command(about = None, long_about = None)]
pub struct Overrides {
    /// The game: belt, cavern or planets
    #[arg(long, value_name = "MODE")]
    mode: Option<String>,
    /// The network, such as server, flock, relay, mesh, psense, von, donnybrook or simmud
    #[arg(long, value_name = "NAME")]
    pub(crate) net: Option<String>,
    /// How many teams there are, from 2 to 8
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    teams: Option<String>,
    /// Fixes the world, the bots and the links
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// A round trip such as 80ms, a matrix file, or geographic
    #[arg(long, value_name = "L", allow_hyphen_values = true)]
    latency: Option<String>,
    /// The unit of a matrix file: ms, s or us
    #[arg(long, value_name = "UNIT")]
    latency_unit: Option<String>,
    /// Delay each packet by a random time up to this, such as 10ms
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    jitter: Option<String>,
    /// The share of packets that are lost, such as 1%
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    loss: Option<String>,
    /// The rate at which a player sends, such as 1Mbit/s, or a Mahimahi trace
    #[arg(long, value_name = "RATE", allow_hyphen_values = true)]
    uplink: Option<String>,
    /// The rate at which a player receives, or a Mahimahi trace
    #[arg(long, value_name = "RATE", allow_hyphen_values = true)]
    downlink: Option<String>,
    /// Set any key; the command `scenario belt-war` lists them
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Overrides {
    /// Sets the keys of these flags and of the command's `own`, and then those of `--set`.
    pub fn apply<T>(
        &self,
        keys: &Keys<T>,
        target: &mut T,
        own: &[(&str, &Option<String>)],
    ) -> Result<(), InputError> {
        apply(keys, target, &self.flags(own), &self.set)
    }

    /// The keys that [`apply`](Self::apply) sets.
    pub(crate) fn given<'a>(&'a self, own: &[Flag<'a>]) -> impl Iterator<Item = &'a str> {
        let flags = self.flags(own).into_iter().filter(|(_, value)| value.is_some()).map(|(key, _)| key);
        flags.chain(self.set.iter().filter_map(|set| Some(set.split_once('=')?.0.trim())))
    }

    fn flags<'a>(&'a self, own: &[Flag<'a>]) -> Vec<Flag<'a>> {
        let shared = [
            ("mode", &self.mode),
            ("net", &self.net),
            ("teams", &self.teams),
            ("seed", &self.seed),
            ("latency", &self.latency),
            ("latency_unit", &self.latency_unit),
            ("jitter", &self.jitter),
            ("loss", &self.loss),
            ("uplink", &self.uplink),
            ("downlink", &self.downlink),
        ];
        [&shared, own].concat()
    }
}

/// Sets the keys of the flags that were given, and then those of `--set`.
pub fn apply<T>(
    keys: &Keys<T>,
    target: &mut T,
    flags: &[(&str, &Option<String>)],
    set: &[String],
) -> Result<(), InputError> {
    for &(key, value) in flags {
        if let Some(value) = value {
            keys.set(target, key, value, &format!("--{}", key.replace('_', "-")))?;
        }
    }
    set.iter().try_for_each(|assignment| keys.assign(target, assignment, "--set"))
}
