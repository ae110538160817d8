//! The numbers that stand for the game's kinds of thing. They are part of the format: add to the ends only.

use beltfire_game::planets::{Category, Look, Species};
use beltfire_game::{Class, Weapon};

pub(super) const CLASSES: [Class; 3] = [Class::Fighter, Class::Scout, Class::Gunship];
pub(super) const WEAPONS: [Weapon; 9] = [
    Weapon::Pulse,
    Weapon::Lance,
    Weapon::Flak,
    Weapon::Ricochet,
    Weapon::Corkscrew,
    Weapon::Melee,
    Weapon::Pistol,
    Weapon::Rifle,
    Weapon::Scattergun,
];
const SPECIES: [Species; 6] = [
    Species::Grazer,
    Species::Strider,
    Species::Tusker,
    Species::Skitter,
    Species::Prowler,
    Species::Drifter,
];
const HELD: [Option<Category>; 5] =
    [None, Some(Category::Pistol), Some(Category::Rifle), Some(Category::Scattergun), Some(Category::Blade)];

/// What a table lacks is stored as its first.
pub(super) fn code<T: PartialEq>(table: &[T], thing: T) -> i64 {
    table.iter().position(|other| *other == thing).unwrap_or(0) as i64
}

/// A number that a table lacks is read as its first.
pub(super) fn thing<T: Copy>(table: &[T], code: i64) -> T {
    *table.get(code as usize).unwrap_or(&table[0])
}

pub(super) fn of_look(look: Option<Look>) -> i64 {
    match look {
        Some(Look::Creature(species)) => 1 | code(&SPECIES, species) << 2,
        Some(Look::Person { colours, holds, is_armoured }) => {
            2 | i64::from(is_armoured) << 2 | code(&HELD, holds) << 3 | i64::from(colours) << 8
        }
        _ => 0,
    }
}

pub(super) fn look(code: i64) -> Option<Look> {
    match code & 3 {
        1 => Some(Look::Creature(thing(&SPECIES, code >> 2))),
        2 => Some(Look::Person {
            colours: (code >> 8) as u8,
            holds: thing(&HELD, code >> 3 & 31),
            is_armoured: code & 4 != 0,
        }),
        _ => None,
    }
}
