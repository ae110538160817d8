//! The settings of a match, and every number that the belt uses, in one place.

use std::ops::RangeInclusive;

use crate::cavern::Tuning;
use crate::planets::Species;
use crate::{MAX_TEAMS, PlayerId, Squad, Team, Weapon, planets};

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

/// One tunable number of [`Rules`] or of a [`Tuning`], described so that a settings file can offer it and check it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Dial<T = Rules> {
    /// Its key.
    pub name: &'static str,
    /// What it does.
    pub help: &'static str,
    /// What it measures.
    pub unit: Unit,
    /// The values that the rules and the wire format work with.
    pub range: RangeInclusive<f32>,
    /// Reads the field.
    pub get: fn(&T) -> f32,
    /// Writes the field.
    pub set: fn(&mut T, f32),
}

impl<T> Dial<T> {
    pub(crate) fn allows(&self, settings: &T) -> bool {
        self.range.contains(&(self.get)(settings))
    }
}

/// Makes a struct of some plain fields and some numbers, its default, and `DIALS` for the numbers.
macro_rules! dials {
    (
        $(#[$about:meta])* $settings:ident $prefix:literal { $(#[$doc:meta] $field:ident: $type:ty = $value:expr,)* }
        $(#[doc = $help:literal] $name:ident: $unit:ident = $default:literal in $range:expr,)*
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub struct $settings {
            $(#[$doc] pub $field: $type,)*
            $(#[doc = $help] pub $name: f32,)*
        }

        impl Default for $settings {
            fn default() -> Self {
                Self { $($field: $value,)* $($name: $default,)* }
            }
        }

        #[doc = concat!("The tunable numbers of [`", stringify!($settings), "`].")]
        pub const DIALS: &[$crate::rules::Dial<$settings>] = &[$($crate::rules::Dial {
            name: concat!($prefix, stringify!($name)),
            help: $help.trim_ascii(),
            unit: $crate::rules::Unit::$unit,
            range: $range,
            get: |settings| settings.$name,
            set: |settings, value| settings.$name = value,
        },)*];
    };
}
pub(crate) use dials;

dials! {
    /// The settings of one match. Those of a cavern come from [`Tuning::rules`].
    Rules "" {
        /// What a cavern adds; `None` in a belt.
        cavern: Option<Tuning> = None,
        /// What a planet adds; `None` in space.
        planets: Option<planets::Tuning> = None,
        /// Whether a belt or a cavern is part of a universe, and so has ways out.
        gates: bool = false,
        /// How many teams there are, from 2 to [`MAX_TEAMS`].
        teams: u8 = 2,
        /// Whether shots hurt one's own team.
        friendly_fire: bool = false,
        /// Whether ships start at their team's base. Otherwise they start inside their home point.
        bases: bool = true,
        /// Whether every ship of every team starts at one base, and never at a point.
        shared_base: bool = false,
        /// Whether holding points makes a team's ships better.
        upgrades: bool = true,
        /// How long a match lasts, in seconds; `None` for ever.
        match_length: Option<u32> = Some(15 * 60),
    }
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
            && DIALS.iter().all(|dial| dial.allows(self))
            && self.cavern.as_ref().is_none_or(Tuning::is_valid)
            && self.planets.is_none_or(|tuning| tuning.is_valid() && self.teams == 2)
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

    /// Each team's players fill its squads in order. Outside a belt, each has a squad to itself.
    pub fn squad_of(&self, player: PlayerId) -> Squad {
        Squad { team: self.team_of(player), number: player.0 / u32::from(self.teams) / self.squad_size() }
    }

    /// The ids that belong to a squad, whether or not anyone has them.
    pub fn members(&self, squad: Squad) -> impl Iterator<Item = PlayerId> + use<> {
        let (teams, size) = (u32::from(self.teams), self.squad_size());
        (0..size).filter_map(move |place| {
            let in_team = squad.number.checked_mul(size)?.checked_add(place)?;
            Some(PlayerId(in_team.checked_mul(teams)?.checked_add(squad.team.index() as u32)?))
        })
    }

    /// Whether one player's bullets hit the other's ship. Otherwise they pass through it.
    #[inline]
    pub fn can_hit(&self, shooter: PlayerId, target: PlayerId) -> bool {
        shooter != target && (self.friendly_fire || self.are_foes(shooter, target))
    }

    /// Whether two players are on different sides. In a cavern any two are, and on a planet any but two creatures.
    #[inline]
    pub fn are_foes(&self, one: PlayerId, other: PlayerId) -> bool {
        let is_alone = self.cavern.is_some() || self.planets.is_some() && !Species::owns(one);
        self.team_of(one) != self.team_of(other) || (is_alone && one != other)
    }

    /// The weapons that ships have here.
    pub fn weapons(&self) -> &'static [Weapon] {
        match (self.cavern, self.planets) {
            (Some(_), _) => Weapon::CAVERN,
            (_, Some(_)) => Weapon::PLANET,
            _ => Weapon::BELT,
        }
    }

    /// Whether they are those of a belt, which alone has teams, parties, upgrades and wares.
    #[inline]
    pub fn is_belt(&self) -> bool {
        self.cavern.is_none() && self.planets.is_none()
    }

    fn squad_size(&self) -> u32 {
        if self.is_belt() { Squad::SIZE } else { 1 }
    }
}
