//! Plots as SVG, PDF and CSV.
