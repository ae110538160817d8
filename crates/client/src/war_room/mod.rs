//! The panels of a match.

use crate::desk::Orders;
use crate::flight::Frame;
use crate::ui::Ui;

#[derive(Default)]
pub(crate) struct WarRoom {}

impl WarRoom {
    pub(crate) fn show(&mut self, _: &mut Ui<'_>, _: &Frame<'_>, _: &mut Orders) {}

    pub(crate) fn is_open(&self) -> bool {
        false
    }

    pub(crate) fn holds_match(&self) -> bool {
        false
    }
}
