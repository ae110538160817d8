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
    /// As the pilot knows it, but for `traded`.
    pub(super) purse: Purse,
    /// What a realm has added to it that the pilot has not been told of: in cuts that are being saved, and since.
    traded: [Option<i64>; 2],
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

    /// The credits that are not promised to a purchase.
    pub(super) fn spendable(&self) -> u32 {
        let promised =
            self.pending().flat_map(|transaction| &transaction.bought).map(|(ware, _)| ware.price());
        self.purse.credits.saturating_sub(promised.sum())
    }

    /// Takes in what a realm has paid or charged.
    pub(super) fn trade(&mut self, change: i64) {
        if change != 0 {
            self.purse.credits = clamped(i64::from(self.purse.credits) + change);
            *self.traded[1].get_or_insert(0) += change;
        }
    }

    /// Whether it has done so since the last cut.
    pub(super) fn has_traded(&self) -> bool {
        self.traded[1].is_some()
    }

    /// The purse to save with the realm, which has in it any save that is under way.
    pub(super) fn cut(&mut self) -> Purse {
        self.traded[1].take().into_iter().for_each(|change| *self.traded[0].get_or_insert(0) += change);
        self.saving.as_ref().map_or(self.purse, |saving| saving.apply(self.purse))
    }

    /// Notes that the cuts have been saved, and says whether they had any trade.
    pub(super) fn release(&mut self) -> bool {
        self.traded[0].take().is_some()
    }

    /// The purse that the pilot may be told of.
    pub(super) fn told(&self) -> Purse {
        let mut purse = self.purse;
        purse.credits = clamped(i64::from(purse.credits) - self.traded.iter().flatten().sum::<i64>());
        purse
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

fn clamped(credits: i64) -> u32 {
    credits.clamp(0, u32::MAX.into()) as u32
}
