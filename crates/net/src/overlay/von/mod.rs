//! `von` (Hu, Chen and Chen, 2006): a peer keeps a Voronoi diagram of the presences that it knows.
//!
//! A presence sends to those in its range, and to its *enclosing* neighbours, whose cells touch its own, however far
//! they are. Those and its *boundary* neighbours, whose cells cross the edge of its range, are asked to give notice
//! of any presence that comes near it or comes to enclose it.

mod diagram;
pub(super) mod neighbourhood;

use self::neighbourhood::Neighbourhood;
use super::stack::search::{self, Search};
use super::stack::{self, Core, Heard, PeerId, SightingId, Speech, Topology, Violation, decode};
use super::{Design, OverlayConfig, OverlayError, Parameter};

const MARGIN: Parameter = Parameter::number(
    "von.margin",
    0.05,
    0.0..=1.0,
    "How far beyond the range, as a share of it, a presence is sought and kept.",
);

pub(super) fn design() -> Design {
    let summary = "Peers send to those in range, and their Voronoi neighbours tell them who is coming.";
    let design = stack::design::<Von>("von", summary).with_parameters([MARGIN]);
    design.with_parameters(neighbourhood::PARAMETERS).with_parameters(search::PARAMETERS)
}

#[derive(Debug)]
struct Von(Neighbourhood);

impl Topology for Von {
    fn new(config: &OverlayConfig, core: &mut Core) -> Self {
        let reach = 1.0 + config.number(&MARGIN);
        let search =
            Search::new(config, core, reach, |core, to, care, message| core.confide(to, care, &message));
        Self(Neighbourhood::new(config, reach, search))
    }

    fn speak(&mut self, core: &mut Core, speech: Speech<'_>) -> Result<(), OverlayError> {
        self.0.speak(core, speech)
    }

    fn arrived(&mut self, core: &mut Core, own: SightingId, _: Option<[i64; 3]>) {
        self.0.arrived(core, own);
    }

    fn heard(&mut self, core: &mut Core, heard: Heard, speech: Speech<'_>) {
        self.0.heard(core, heard, &speech);
    }

    fn obey(&mut self, core: &mut Core, from: PeerId, message: &[u8]) -> Result<(), Violation> {
        self.0.search.obey(core, from, decode(message)?);
        Ok(())
    }

    fn tick(&mut self, core: &mut Core) {
        self.0.tick(core);
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        vec![("von.notices", self.0.notices), ("search.hops", self.0.search.hops)]
    }
}
