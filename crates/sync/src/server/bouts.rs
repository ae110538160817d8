//! Ends each cavern's bout, tells its pilots how it stands, and starts the next.

use beltfire_game::ZoneId;

use super::Server;
use super::protocol::ToClient;

impl Server {
    /// Call it after each tick of a zone.
    pub(super) fn umpire(&mut self, id: ZoneId) -> Option<()> {
        let index = usize::from(id.0);
        if let Some(verdict) = self.zones[index].judge(self.now, self.tick) {
            self.record_verdict(id, verdict);
        }
        let zone = &mut self.zones[index];
        let bout = zone.bout.as_ref()?;
        if let Some(sequel) = bout.sequel(self.tick) {
            let arena = zone.arena.on_map(sequel.map);
            match self.has_rematch(id) {
                true => self.begin(id, arena, Some(sequel)),
                false => self.close_room(id),
            }
        } else if zone.announced != zone.bout {
            for pilot in zone.seats.iter() {
                let Some(visitor) = self.visitors.get_mut(pilot.link) else { continue };
                zone.seats.iter().filter(|_| zone.seats.has_names).for_each(|other| visitor.introduce(other));
                visitor.answer(&ToClient::Bout(visitor.epoch, bout.clone()));
            }
            zone.announced.clone_from(&zone.bout);
        }
        Some(())
    }
}
