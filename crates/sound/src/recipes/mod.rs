//! How each sound is made. Layers are listed with their levels in decibels.
//!
//! Whatever has a pitch is in D, major for good news and minor for bad, over an ambience that is neither. So
//! sounds that meet are in tune with each other.

pub(crate) mod afoot;
pub(crate) mod ambience;
pub(crate) mod engines;
pub(crate) mod fields;
pub(crate) mod guns;
pub(crate) mod impacts;
pub(crate) mod menus;
pub(crate) mod music;
pub(crate) mod notices;
pub(crate) mod warnings;
