//! Draws a scene of asteroids, ships and light.
