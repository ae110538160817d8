//! The window, input, camera and HUD.
