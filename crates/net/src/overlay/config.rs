//! What a peer knows when it starts.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Parameter;
use crate::{Contact, Signer};

/// One peer's settings. All peers of an overlay need the same `scale` and `vertical`, and should have the same
/// `parameters`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OverlayConfig {
    /// The peer itself.
    pub contact: Contact,
    /// Signs for its key.
    pub signer: Signer,
    /// Any member of the overlay to join, or `None` to found one.
    pub bootstrap: Option<Contact>,
    /// The source of all the peer's randomness. A peer that starts again should have a new one.
    pub seed: u64,
    /// The usual range of a presence, in the game's units, by which an overlay may divide the world. It starts as
    /// 1,000.
    pub scale: u64,
    /// The axis, from 0 to 2, along which the world is thinnest. Overlays look for neighbours in the plane of the
    /// other two, and test range in all three. It starts as 1.
    pub vertical: usize,
    /// The bytes a second that this peer can send, if that is known.
    pub uplink: Option<u64>,
    /// What the driver adds to each datagram, for overlays that budget their bytes. It starts as QUIC's 62.
    pub header_bytes: usize,
    /// Values by [`Parameter::name`]. Those that are left out have their defaults.
    pub parameters: BTreeMap<String, f64>,
}

impl OverlayConfig {
    /// The settings that every overlay needs.
    pub fn new(contact: Contact, signer: Signer, bootstrap: Option<Contact>, seed: u64) -> Self {
        Self {
            contact,
            signer,
            bootstrap,
            seed,
            scale: 1_000,
            vertical: 1,
            uplink: None,
            header_bytes: 62,
            parameters: BTreeMap::new(),
        }
    }

    /// The same with [`Signer::simulated`], which is only fit for simulations.
    pub fn simulated(contact: Contact, bootstrap: Option<Contact>, seed: u64) -> Self {
        Self::new(contact, Signer::simulated(contact.key), bootstrap, seed)
    }

    /// A parameter's value, kept within its range.
    pub fn number(&self, parameter: &Parameter) -> f64 {
        let given = self.parameters.get(parameter.name).copied().filter(|value| !value.is_nan());
        given.unwrap_or(parameter.default).max(*parameter.range.start()).min(*parameter.range.end())
    }

    /// The value of a [`Parameter::count`].
    pub fn count(&self, parameter: &Parameter) -> usize {
        self.number(parameter) as usize
    }

    /// The value of a [`Parameter::seconds`].
    pub fn duration(&self, parameter: &Parameter) -> Duration {
        Duration::from_micros((self.number(parameter) * 1e6).round() as u64)
    }

    /// The value of a [`Parameter::switch`].
    pub fn is_on(&self, parameter: &Parameter) -> bool {
        self.number(parameter) != 0.0
    }
}
