//! Commands, views and the rules of the game.
//!
//! A pilot, person or bot, gives a [`Command`] each tick and gets a [`View`]. Whoever has authority over a ship,
//! a server or its own peer, calls the same rule functions here. Y is up, and a ship's nose points along −Z.

pub mod aim;
pub mod belt;
pub mod cavern;
mod command;
mod course;
mod denial;
mod flight;
mod ids;
mod limits;
mod outfit;
pub mod planets;
pub mod rules;
mod ship;
mod shop;
mod skill;
mod text;
mod time;
mod trajectory;
mod upgrade;
pub mod view;
mod weapon;

pub use command::{Axis, Command, Direction, Request, Signal, SignalKind};
pub use course::Course;
pub use denial::Denial;
pub use flight::Body;
pub use ids::{Life, MAX_TEAMS, PlayerId, Squad, Team, ZoneId};
pub use outfit::{Class, Hull, Outfit};
pub use rules::Rules;
pub use ship::{Harm, Ship};
pub use shop::{Perks, Purse, Ware};
pub use skill::Skill;
pub use text::{Name, Scope, TextError, Words};
pub use time::{Moment, TICK_RATE, TICK_SECONDS, Tick};
pub use trajectory::{Passage, Trajectory};
pub use upgrade::{Branch, Spread, Upgrade};
pub use view::View;
pub use weapon::{Gun, Launch, Weapon};
