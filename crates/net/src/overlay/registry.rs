//! Overlays by name.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use thiserror::Error;

use super::Overlay;
use super::mesh::Mesh;
use crate::Contact;

/// What a peer knows when it starts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OverlayConfig {
    /// The peer itself.
    pub contact: Contact,
    /// Any member of the overlay to join, or `None` to found one.
    pub bootstrap: Option<Contact>,
    /// The source of all the peer's randomness.
    pub seed: u64,
}

impl OverlayConfig {
    /// The settings that every overlay needs.
    pub fn new(contact: Contact, bootstrap: Option<Contact>, seed: u64) -> Self {
        Self { contact, bootstrap, seed }
    }
}

/// A name that is not in the [`Registry`].
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("there is no overlay named `{name}`; there are: {}", known.join(", "))]
pub struct UnknownOverlay {
    /// What was asked for.
    pub name: String,
    /// What there is.
    pub known: Vec<String>,
}

type Factory = Arc<dyn Fn(&OverlayConfig) -> Box<dyn Overlay> + Send + Sync>;

/// Maps names to overlays. The default holds the built-in ones, and any crate can add its own.
#[derive(Clone)]
pub struct Registry {
    factories: BTreeMap<String, Factory>,
}

impl Default for Registry {
    fn default() -> Self {
        let mut registry = Self { factories: BTreeMap::new() };
        registry.register("mesh", Mesh::new);
        registry
    }
}

impl Registry {
    /// Adds an overlay, or replaces the one with that name.
    pub fn register<O: Overlay + 'static>(
        &mut self,
        name: &str,
        factory: impl Fn(&OverlayConfig) -> O + Send + Sync + 'static,
    ) {
        self.factories.insert(name.to_owned(), Arc::new(move |config| Box::new(factory(config))));
    }

    /// The names, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.factories.keys().map(String::as_str)
    }

    /// Makes one peer's part of the named overlay. It starts to connect when it is first woken.
    pub fn create(&self, name: &str, config: &OverlayConfig) -> Result<Box<dyn Overlay>, UnknownOverlay> {
        let unknown =
            || UnknownOverlay { name: name.to_owned(), known: self.factories.keys().cloned().collect() };
        Ok(self.factories.get(name).ok_or_else(unknown)?(config))
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}
