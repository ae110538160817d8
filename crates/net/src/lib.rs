//! Nodes, acknowledged channels and peer-to-peer overlays, free of I/O.
