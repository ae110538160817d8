//! The panels of whichever kind of match the pilot is in. A server may change from one to the other.

use crate::desk::Orders;
use crate::flight::Frame;
use crate::ready_room::ReadyRoom;
use crate::ui::Ui;
use crate::war_room::WarRoom;

pub(super) enum Panels {
    Belt(Box<WarRoom>),
    Cavern(Box<ReadyRoom>),
}

impl Default for Panels {
    fn default() -> Self {
        Self::Belt(Box::default())
    }
}

impl Panels {
    pub(super) fn suit(&mut self, is_in_cavern: bool) {
        match (&*self, is_in_cavern) {
            (Self::Belt(_), true) => *self = Self::Cavern(Box::default()),
            (Self::Cavern(_), false) => *self = Self::default(),
            _ => {}
        }
    }

    /// Whether one needs the pointer.
    pub(super) fn is_open(&self) -> bool {
        match self {
            Self::Belt(room) => room.is_open(),
            Self::Cavern(room) => room.is_open(),
        }
    }

    /// Whether one fills the page, so that there is no use in drawing the HUD.
    pub(super) fn covers_hud(&self) -> bool {
        match self {
            Self::Belt(room) => room.covers_hud(),
            Self::Cavern(room) => room.is_open(),
        }
    }

    /// Whether an offline match should stand still.
    pub(super) fn holds_match(&self) -> bool {
        match self {
            Self::Belt(room) => room.holds_match(),
            Self::Cavern(room) => room.holds_match(),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui<'_>, frame: &Frame<'_>, orders: &mut Orders) {
        orders.learned.extend(frame.coach.learned());
        match self {
            Self::Belt(room) => room.show(ui, frame, orders),
            Self::Cavern(room) => room.show(ui, frame, orders),
        }
    }
}
