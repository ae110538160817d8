//! Drives network nodes in virtual time over modelled links.
