//! Visibility by distance in `bevy_replicon`: a scope that is set by hand, as its manual advises, and only on a change.

use beltfire_game::Ship;
use beltfire_world::Grid;
use bevy::prelude::*;
use bevy_replicon::prelude::*;
use bevy_replicon::server::visibility::client_visibility::ClientVisibility;
use bevy_replicon::server::visibility::filters_mask::FilterBit;
use bevy_replicon::server::visibility::registry::FilterRegistry;
use bevy_replicon::shared::replication::registry::ReplicationRegistry;

pub struct Sight {
    bit: FilterBit,
    range: f32,
    /// By player, as are all the lists.
    ships: Vec<Entity>,
    viewers: Vec<Viewer>,
    grid: Grid<usize>,
    /// For the viewer in hand, what it saw and has not been found to see still.
    is_stale: Vec<bool>,
    spare: Vec<usize>,
}

struct Viewer {
    client: Entity,
    seen: Vec<usize>,
}

impl Sight {
    /// All ships start visible, as they do in `bevy_replicon`. The first update hides those out of range.
    pub fn new(world: &mut World, range: f32, ships: Vec<Entity>, clients: &[Entity]) -> Self {
        let bit = world.resource_scope(|world, mut filters: Mut<FilterRegistry>| {
            world.resource_scope(|world, mut registry: Mut<ReplicationRegistry>| {
                filters.register_scope::<Entity>(world, &mut registry, ScopeLifetime::WhileVisible)
            })
        });
        let viewers =
            clients.iter().map(|&client| Viewer { client, seen: (0..ships.len()).collect() }).collect();
        let is_stale = vec![false; ships.len()];
        Self { bit, range, ships, viewers, grid: Grid::default(), is_stale, spare: Vec::new() }
    }

    pub fn update(&mut self, world: &mut World, ships: &[Ship]) {
        let Self { bit, range, grid, is_stale, spare: saw, .. } = self;
        grid.fill(ships.iter().map(|ship| ship.body.position).zip(0..));
        for (own, Viewer { client, seen }) in self.viewers.iter_mut().enumerate() {
            let mut visibility =
                world.get_mut::<ClientVisibility>(*client).expect("the client is authorised");
            std::mem::swap(seen, saw);
            seen.clear();
            saw.iter().for_each(|&other| is_stale[other] = true);
            for (_, &other) in
                grid.within(ships[own].body.position, *range).filter(|&(_, &other)| other != own)
            {
                if !std::mem::take(&mut is_stale[other]) {
                    visibility.set(self.ships[other], *bit, true);
                }
                seen.push(other);
            }
            for &other in saw.iter().filter(|&&other| std::mem::take(&mut is_stale[other])) {
                visibility.set(self.ships[other], *bit, false);
            }
        }
    }
}
