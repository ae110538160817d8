//! `beltfire play`.

use std::path::PathBuf;

use beltfire_assembly::{InputError, Mode, Offline, Pilot, Settings};
use beltfire_client::{offline_purse, offline_settings};
use beltfire_game::Name;
use beltfire_host::{Homeworld, world_folder};
use beltfire_net::overlay::Registry;
use clap::Args;

use crate::failure::{Failure, remark};
use crate::overrides::Overrides;
use crate::picture::Picture;

#[derive(Args)]
pub(crate) struct Play {
    /// How many bots there are, in all teams together [default: 23; in a cavern 1, and 15 at most; on the planets, 5 neighbours]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=999))]
    bots: Option<u32>,
    /// Let a bot fly your ship, and watch
    #[arg(long)]
    autopilot: bool,
    /// The folder that the planets are saved in; another folder is another world [default: in your user's data folder]
    #[arg(long, value_name = "DIR", conflicts_with_all = ["autopilot", "screenshot"])]
    world: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    picture: Picture,
}

impl Play {
    pub(crate) fn run(self, registry: &Registry) -> Result<(), Failure> {
        let mut options = self.picture.options();
        let pilot = if self.autopilot { Pilot::Bot } else { self.picture.pilot() };
        options.autopilot = pilot == Pilot::Bot;
        // Each mode has its own defaults, and the flags may name it in several ways.
        let settings =
            self.settings(self.settings(Mode::default(), pilot, registry)?.mode, pilot, registry)?;

        // A bot gets a world of its own, which is not saved.
        if settings.mode == Mode::Planets && pilot == Pilot::Person {
            let world = self.open_world(&settings, registry)?;
            return self.picture.show(Some(Box::new(world)), options);
        } else if self.world.is_some() {
            return Err(
                InputError::new("--world", "only planets are saved in a folder; add --mode planets").into()
            );
        }
        let mut offline = Offline::new(&settings, registry, pilot)?;
        offline.inputs().iter().for_each(|input| remark(&input.summary));
        if pilot == Pilot::Person {
            remark(&format!("Playing seed {}", settings.seed));
            offline = offline.with_purse(offline_purse());
        }
        self.picture.show(Some(Box::new(offline)), options)
    }

    fn open_world(&self, settings: &Settings, registry: &Registry) -> Result<Homeworld, Failure> {
        settings.check_network()?;
        self.picture.check()?;
        // A seed was asked for if the flags give it whatever it was before.
        let mut other = settings.clone();
        other.seed = !settings.seed;
        self.overrides.apply(&Settings::keys(registry), &mut other, &[])?;
        let seed = (other.seed == settings.seed).then_some(settings.seed);

        let no_home =
            |_| InputError::new("--world", "there is no home folder to keep the world in; name a folder");
        let folder = self.world.clone().map_or_else(world_folder, Ok).map_err(no_home)?;
        let world = Homeworld::open(settings, seed, &folder, Name::default())?;
        world.inputs().iter().for_each(|input| remark(&input.summary));
        remark(&format!("Playing seed {}, saved in {}", world.seed(), folder.display()));
        Ok(world)
    }

    fn settings(&self, mode: Mode, pilot: Pilot, registry: &Registry) -> Result<Settings, Failure> {
        let mut settings = offline_settings(mode, pilot)?;
        settings.players = self.bots.map_or(settings.players, |bots| 1 + bots);
        self.overrides.apply(&Settings::keys(registry), &mut settings, &[])?;
        Ok(settings)
    }
}
