//! What an observer, such as a recorder, can see of a zone's ships.

use beltfire_game::planets::Look;
use beltfire_game::{Name, Ship, ZoneId};

use super::Server;

impl Server {
    /// The ships of a zone as of the last tick, each with its pilot's name and, on a planet, its look. A lobby shows none,
    /// since each pilot there flies alone.
    pub fn ships(&self, zone: ZoneId) -> impl Iterator<Item = (&Ship, Option<&Name>, Option<Look>)> {
        let zone = self.zones.get(usize::from(zone.0)).filter(|zone| !zone.is_lobby());
        let pilots = zone.into_iter().flat_map(|zone| zone.seats.iter());
        pilots.map(|pilot| (&pilot.ship, pilot.name.as_ref(), pilot.look))
    }
}
