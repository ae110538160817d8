//! The panels of whichever kind of match the pilot is in. A server may change from one to another.

use beltfire_world::World;

use crate::desk::Orders;
use crate::field_book::FieldBook;
use crate::flight::Frame;
use crate::ready_room::ReadyRoom;
use crate::ui::Ui;
use crate::war_room::WarRoom;

#[derive(Default)]
enum Room {
    Belt(Box<WarRoom>),
    Cavern(Box<ReadyRoom>),
    #[default]
    None,
}

#[derive(Default)]
pub(super) struct Panels {
    room: Room,
    /// A planet's only panels. In a universe's belt it is beside the war room.
    book: FieldBook,
}

impl Panels {
    pub(super) fn suit(&mut self, world: Option<&World>) {
        let room = match (&self.room, world) {
            (Room::Cavern(_) | Room::None, Some(World::Belt(_))) => Room::Belt(Box::default()),
            (Room::Belt(_) | Room::None, Some(World::Cavern(_))) => Room::Cavern(Box::default()),
            (Room::Belt(_) | Room::Cavern(_), Some(World::Planet(_))) => Room::None,
            _ => return,
        };
        *self = Self { room, book: FieldBook::default() };
    }

    /// Whether one needs the pointer.
    pub(super) fn is_open(&self) -> bool {
        self.book.is_open() || self.is_room_open()
    }

    fn is_room_open(&self) -> bool {
        match &self.room {
            Room::Belt(room) => room.is_open(),
            Room::Cavern(room) => room.is_open(),
            Room::None => false,
        }
    }

    /// Whether one fills the page, so that there is no use in drawing the HUD.
    pub(super) fn covers_hud(&self) -> bool {
        match &self.room {
            Room::Belt(room) if !self.book.is_open() => room.covers_hud(),
            _ => self.is_open(),
        }
    }

    /// Whether an offline match should stand still.
    pub(super) fn holds_match(&self) -> bool {
        match &self.room {
            Room::Belt(room) => room.holds_match(),
            Room::Cavern(room) => room.holds_match(),
            Room::None => false,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui<'_>, frame: &Frame<'_>, orders: &mut Orders) {
        orders.learned.extend(frame.coach.learned().chain(frame.outing.tutor.learned()));
        let was_open = self.book.is_open();
        if !self.is_room_open() && !matches!(self.room, Room::Cavern(_)) {
            self.book.show(ui, frame, orders);
        }
        match &mut self.room {
            _ if was_open || self.book.is_open() => {}
            Room::Belt(room) => room.show(ui, frame, orders),
            Room::Cavern(room) => room.show(ui, frame, orders),
            Room::None => {}
        }
    }
}
