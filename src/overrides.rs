//! Flags that set keys, which the laboratory's commands share.

#[cfg(feature = "client")]
pub(crate) use beltfire_lab::cli::Overrides;
pub(crate) use beltfire_lab::cli::apply;
