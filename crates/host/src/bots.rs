//! The names and skills of the bots that a host runs.

use beltfire_bots::Skill;
use beltfire_game::Name;

const MIXED: [Skill; 4] = [Skill::Normal, Skill::Easy, Skill::Normal, Skill::Hard];
const ASTEROIDS: &str = "Ceres Pallas Juno Vesta Astraea Hebe Iris Flora Metis Hygiea Egeria Irene Eunomia Psyche \
    Thetis Fortuna Lutetia Kalliope Thalia Themis Bellona Urania Circe Leda Daphne Nysa Doris Europa Cybele Sylvia \
    Eros Ida";
const COLONISTS: &str = "Odile Bram Sunniva Teo Marit Kwame Ilse Ravi Noor Anselm Yuki Pilar";

/// The skill of a bot with so many mates before it. Each team gets the same mix as in the laboratory.
pub(crate) fn mixed(mates: usize) -> Skill {
    MIXED[mates % MIXED.len()]
}

pub(crate) fn name(bot: usize) -> Name {
    numbered(ASTEROIDS, bot)
}

/// The name of a neighbour on the planets.
pub(crate) fn colonist(bot: usize) -> Name {
    numbered(COLONISTS, bot)
}

fn numbered(names: &str, bot: usize) -> Name {
    let names: Vec<_> = names.split_whitespace().collect();
    let round = Some(bot / names.len() + 1).filter(|&round| round > 1).map(|round| format!(" {round}"));
    Name::new(&format!("[bot] {}{}", names[bot % names.len()], round.unwrap_or_default())).unwrap_or_default()
}
