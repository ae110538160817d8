//! Overlays by name.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use thiserror::Error;

use super::{Overlay, OverlayConfig, Parameter, donnybrook, flock, mesh, psense, relay, simmud, von};

type Factory = Arc<dyn Fn(&OverlayConfig) -> Box<dyn Overlay> + Send + Sync>;

/// A kind of overlay: how to make one peer's part of it, and what a program needs to know beforehand.
#[derive(Clone)]
#[non_exhaustive]
pub struct Design {
    /// What people ask for it by.
    pub name: &'static str,
    /// What it is, in a sentence.
    pub summary: &'static str,
    /// What can be tuned.
    pub parameters: Vec<Parameter>,
    /// Whether its founder is a hub, through which all traffic passes and which coordinates every object.
    pub has_hub: bool,
    /// The most peers that it holds at once, if there is a limit.
    pub capacity: Option<usize>,
    factory: Factory,
}

impl Design {
    /// A design with no parameters, hub or limit.
    pub fn new(
        name: &'static str,
        summary: &'static str,
        factory: impl Fn(&OverlayConfig) -> Box<dyn Overlay> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name,
            summary,
            parameters: Vec::new(),
            has_hub: false,
            capacity: None,
            factory: Arc::new(factory),
        }
    }

    /// The same with more parameters.
    pub fn with_parameters(mut self, parameters: impl IntoIterator<Item = Parameter>) -> Self {
        self.parameters.extend(parameters);
        self
    }

    /// Makes one peer's part. It starts to connect when it is first woken.
    pub fn create(&self, config: &OverlayConfig) -> Box<dyn Overlay> {
        (self.factory)(config)
    }
}

impl fmt::Debug for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Design").field("name", &self.name).finish_non_exhaustive()
    }
}

/// A name that is not in the [`Registry`].
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("there is no overlay named `{name}`; there are: {}", known.join(", "))]
#[non_exhaustive]
pub struct UnknownOverlay {
    /// What was asked for.
    pub name: String,
    /// What there is.
    pub known: Vec<String>,
}

/// Maps names to overlays. The default holds the built-in ones, and any crate can add its own.
#[derive(Clone, Debug)]
pub struct Registry {
    designs: BTreeMap<&'static str, Design>,
}

impl Default for Registry {
    fn default() -> Self {
        let designs = [
            donnybrook::design,
            flock::design,
            mesh::design,
            psense::design,
            relay::design,
            simmud::design,
            von::design,
        ];
        Self { designs: designs.map(|design| design()).map(|design| (design.name, design)).into() }
    }
}

impl Registry {
    /// The built-in overlay to use unless there is a reason for another.
    pub const USUAL: &str = "flock";

    /// Adds an overlay, or replaces the one with that name.
    pub fn register(&mut self, design: Design) {
        self.designs.insert(design.name, design);
    }

    /// The overlays, in alphabetical order.
    pub fn designs(&self) -> impl Iterator<Item = &Design> {
        self.designs.values()
    }

    /// Their names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.designs.keys().copied()
    }

    /// The overlay with that name.
    pub fn design(&self, name: &str) -> Result<&Design, UnknownOverlay> {
        let unknown =
            || UnknownOverlay { name: name.to_owned(), known: self.names().map(Into::into).collect() };
        self.designs.get(name).ok_or_else(unknown)
    }

    /// Makes one peer's part of the named overlay.
    pub fn create(&self, name: &str, config: &OverlayConfig) -> Result<Box<dyn Overlay>, UnknownOverlay> {
        Ok(self.design(name)?.create(config))
    }
}
