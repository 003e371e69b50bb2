//! A user's points as of now, where points expire or once did.

use daybit_shared::{Change, ExpiringPoints, Expiry, LivePoints, Month, PointLots, Table};

use crate::records::Wallet;

#[derive(Clone, Copy)]
pub(crate) struct ExpiryNow<'a> {
    pub(super) expiry: &'a Expiry,
    /// The month in the default zone.
    pub(crate) month: Month,
}

impl ExpiryNow<'_> {
    pub(crate) fn live_points(self, wallet: &Wallet) -> LivePoints {
        self.expiry
            .live_points(wallet.points, &wallet.lots, self.month)
    }

    pub(crate) fn has_expired(self, earned: Month) -> bool {
        self.expiry.has_expired(earned, self.month)
    }

    /// All the wallet's points by month. Those that have expired get the earliest month that there
    /// is, so that they stay expired after a restore.
    pub(crate) fn exported_lots(self, wallet: &Wallet) -> Table<Month, i64> {
        let LivePoints { lots, expired } = self.live_points(wallet);
        let mut by_month = lots.by_month;
        if expired > 0 {
            by_month.set(Month::FIRST, expired);
        }
        by_month
    }

    pub(crate) fn restored_lots(self, points: i64, by_month: Table<Month, i64>) -> PointLots {
        self.expiry.new_lots(points, by_month, self.month)
    }

    pub(crate) fn apply(self, lots: &mut PointLots, change: &Change) -> Table<Month, i64> {
        self.expiry.apply(lots, change, self.month)
    }

    pub(crate) fn next(self, lots: &PointLots) -> Option<ExpiringPoints> {
        self.expiry.next(lots)
    }
}
