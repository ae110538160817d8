//! Seeded geometry and its collision queries.
