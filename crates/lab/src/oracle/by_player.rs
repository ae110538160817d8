//! A value for each of some players, whose ids are small.

use beltfire_game::PlayerId;

#[derive(Clone, Debug)]
pub(super) struct ByPlayer<T>(Vec<Option<T>>);

impl<T> Default for ByPlayer<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> ByPlayer<T> {
    pub(super) fn get(&self, player: PlayerId) -> Option<&T> {
        self.0.get(player.0 as usize)?.as_ref()
    }

    pub(super) fn slot(&mut self, player: PlayerId) -> &mut Option<T> {
        let index = player.0 as usize;
        if self.0.len() <= index {
            self.0.resize_with(index + 1, || None);
        }
        &mut self.0[index]
    }

    /// In order of player.
    pub(super) fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten()
    }

    /// No player's id is this high.
    pub(super) fn extent(&self) -> usize {
        self.0.len()
    }

    #[cfg(test)]
    pub(super) fn clear(&mut self) {
        self.0.iter_mut().for_each(|slot| *slot = None);
    }
}
