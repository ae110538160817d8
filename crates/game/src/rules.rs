//! Every number that the rules use, in one place.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{MAX_TEAMS, PlayerId, Squad, Team};

/// What a [`Dial`] measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Metres.
    Metres,
    /// Seconds.
    Seconds,
    /// Metres a second.
    MetresPerSecond,
    /// Degrees a second.
    DegreesPerSecond,
    /// A plain number: health, energy, or a rate of them.
    Number,
}

/// One tunable number of [`Rules`], described so that a settings file can offer it and check it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Dial {
    /// The field's name.
    pub name: &'static str,
    /// What it does.
    pub help: &'static str,
    /// What it measures.
    pub unit: Unit,
    /// The values that the rules and the wire format work with.
    pub range: RangeInclusive<f32>,
    /// Reads the field.
    pub get: fn(&Rules) -> f32,
    /// Writes the field.
    pub set: fn(&mut Rules, f32),
}

macro_rules! rules {
    ($(#[doc = $help:literal] $name:ident: $unit:ident = $default:literal in $range:expr,)*) => {
        /// The settings of one match.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub struct Rules {
            /// How many teams there are, from 2 to [`MAX_TEAMS`].
            pub teams: u8,
            /// Whether shots hurt one's own team.
            pub friendly_fire: bool,
            /// Whether ships start at their team's base. Otherwise they start inside their home point.
            pub bases: bool,
            /// How long a match lasts, in seconds; `None` for ever.
            pub match_length: Option<u32>,
            $(#[doc = $help] pub $name: f32,)*
        }

        impl Default for Rules {
            fn default() -> Self {
                Self { teams: 2, friendly_fire: false, bases: true, match_length: Some(15 * 60), $($name: $default,)* }
            }
        }

        /// The tunable numbers of [`Rules`].
        pub const DIALS: &[Dial] = &[$(Dial {
            name: stringify!($name),
            help: $help.trim_ascii(),
            unit: Unit::$unit,
            range: $range,
            get: |rules| rules.$name,
            set: |rules, value| rules.$name = value,
        },)*];
    };
}

rules! {
    /// How far a pilot sees other ships.
    vision: Metres = 1000.0 in 50.0..=2000.0,
    /// A fighter's top speed without boost.
    cruise_speed: MetresPerSecond = 80.0 in 10.0..=160.0,
    /// A fighter's top speed with boost, before upgrades.
    boost_speed: MetresPerSecond = 200.0 in 10.0..=320.0,
    /// The time constant with which thrust changes the velocity.
    thrust_time: Seconds = 0.3 in 0.05..=10.0,
    /// The time constant with which a ship slows when the keys are released.
    coast_time: Seconds = 1.5 in 0.05..=600.0,
    /// The fastest turn.
    turn_rate: DegreesPerSecond = 80.0 in 10.0..=360.0,
    /// A pulse bullet's speed. The other weapons' numbers are multiples of the pulse's.
    bullet_speed: MetresPerSecond = 600.0 in 100.0..=3000.0,
    /// How far a bullet flies before it expires.
    weapon_range: Metres = 700.0 in 50.0..=2000.0,
    /// How near a ship's centre a bullet must pass to hit.
    hit_radius: Metres = 9.0 in 1.0..=50.0,
    /// Shots a second.
    fire_rate: Number = 6.0 in 0.5..=30.0,
    /// Health that a hit takes, of 100 before upgrades.
    shot_damage: Number = 5.0 in 0.0..=150.0,
    /// Energy that a shot uses, of 100 before upgrades.
    shot_energy: Number = 4.0 in 0.0..=100.0,
    /// Energy regained each second, unless boosting.
    recharge: Number = 12.0 in 0.0..=1000.0,
    /// Health regained each second in a regenerator.
    healing: Number = 40.0 in 0.0..=1000.0,
    /// How long a team must be alone at a point to capture it.
    capture_time: Seconds = 8.0 in 0.5..=600.0,
    /// How long a pilot watches the explosion, while the new ship waits.
    death_camera: Seconds = 3.0 in 0.0..=30.0,
    /// How long a ship must wait between two teleports.
    teleport_gap: Seconds = 10.0 in 1.0..=600.0,
    /// How long a new ship stays invulnerable after that.
    spawn_shield: Seconds = 3.0 in 0.0..=30.0,
}

impl Rules {
    /// Whether every value is in its range. Rules from the network are used only if so.
    pub fn is_valid(&self) -> bool {
        (2..=MAX_TEAMS).contains(&usize::from(self.teams))
            && self.match_length != Some(0)
            && DIALS.iter().all(|dial| dial.range.contains(&(dial.get)(self)))
    }

    /// The teams of the match.
    pub fn all_teams(&self) -> impl Iterator<Item = Team> + use<> {
        (0..self.teams).map(Team::from)
    }

    /// Players are dealt to the teams in turn.
    #[inline]
    pub fn team_of(&self, player: PlayerId) -> Team {
        Team::from((player.0 % u32::from(self.teams)) as u8)
    }

    /// Each team's players fill its squads in order.
    pub fn squad_of(&self, player: PlayerId) -> Squad {
        Squad { team: self.team_of(player), number: player.0 / u32::from(self.teams) / Squad::SIZE }
    }

    /// The ids that belong to a squad, whether or not anyone has them.
    pub fn members(&self, squad: Squad) -> impl Iterator<Item = PlayerId> + use<> {
        let teams = u32::from(self.teams);
        (0..Squad::SIZE).filter_map(move |place| {
            let in_team = squad.number.checked_mul(Squad::SIZE)?.checked_add(place)?;
            Some(PlayerId(in_team.checked_mul(teams)?.checked_add(squad.team.index() as u32)?))
        })
    }

    /// Whether one player's bullets hit the other's ship. Otherwise they pass through it.
    #[inline]
    pub fn can_hit(&self, shooter: PlayerId, target: PlayerId) -> bool {
        shooter != target && (self.friendly_fire || self.team_of(shooter) != self.team_of(target))
    }
}
