//! A pilot's credits on a server. The pilot is told of a payment or a purchase only once it has been saved.

use arrayvec::ArrayVec;
use beltfire_game::{Denial, Purse, Ware};

use crate::garrison::Mark;

/// A ware, and where it goes if it is a platform.
pub(super) type Purchase = (Ware, Option<Mark>);

/// Changes that are saved together.
#[derive(Debug, Default)]
pub(super) struct Transaction {
    pub(super) earned: u32,
    pub(super) bought: ArrayVec<Purchase, 4>,
    refunded: u32,
}

impl Transaction {
    fn credit(&self, mut purse: Purse) -> Purse {
        purse.earn(self.earned.saturating_add(self.refunded));
        purse
    }

    fn apply(&self, purse: Purse) -> Purse {
        let mut purse = self.credit(purse);
        self.bought.iter().for_each(|&(ware, _)| _ = purse.buy(ware));
        purse
    }
}

#[derive(Debug, Default)]
pub(super) struct Account {
    /// As the pilot knows it.
    pub(super) purse: Purse,
    saving: Option<Box<Transaction>>,
    next: Option<Box<Transaction>>,
}

impl Account {
    pub(super) fn earn(&mut self, credits: u32) {
        let next = self.next.get_or_insert_default();
        next.earned = next.earned.saturating_add(credits);
    }

    pub(super) fn refund(&mut self, ware: Ware) {
        self.next.get_or_insert_default().refunded += ware.price();
    }

    /// Only credits that the pilot has been told of can be spent.
    pub(super) fn buy(&mut self, purchase: Purchase) -> Result<(), Denial> {
        let mut purse = self.purse;
        for &(ware, _) in self.pending().flat_map(|transaction| &transaction.bought) {
            if ware == purchase.0 {
                return Err(Denial::TooFast);
            }
            purse.buy(ware)?;
        }
        purse.buy(purchase.0)?;
        self.next.get_or_insert_default().bought.try_push(purchase).map_err(|_| Denial::TooFast)
    }

    /// The purse to save, if there is something new and no save is under way.
    pub(super) fn begin(&mut self) -> Option<Purse> {
        let next = self.next.take_if(|_| self.saving.is_none())?;
        Some(self.saving.insert(next).apply(self.purse))
    }

    /// Ends a save, and gives what was in it. After a failure the earnings are saved again, without the purchases.
    pub(super) fn finish(&mut self, is_saved: bool) -> Option<Box<Transaction>> {
        let done = self.saving.take()?;
        if is_saved {
            self.purse = done.apply(self.purse);
        } else {
            self.earn(done.earned);
            self.next.get_or_insert_default().refunded += done.refunded;
        }
        Some(done)
    }

    /// What is the pilot's if it leaves now: it keeps all that it earned, and pays for nothing that it did not get.
    pub(super) fn balance(&self) -> Purse {
        self.pending().fold(self.purse, |purse, transaction| transaction.credit(purse))
    }

    fn pending(&self) -> impl Iterator<Item = &Transaction> {
        self.saving.iter().chain(&self.next).map(Box::as_ref)
    }
}
