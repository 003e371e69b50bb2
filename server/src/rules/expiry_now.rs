//! A user's points as of now, where points expire.

use daybit_shared::{Change, ExpiringPoints, Expiry, Month, PointLots, Table};

use crate::records::Wallet;

/// The rule of expiry, at one time.
#[derive(Clone, Copy)]
pub(crate) struct ExpiryNow<'a> {
    pub(super) expiry: &'a Expiry,
    /// The month in the default zone.
    pub(crate) month: Month,
}

/// A wallet's points, split into those that can still be spent and those that cannot.
pub(crate) struct LivePoints {
    pub(crate) lots: PointLots,
    /// The wallet still includes these.
    pub(crate) expired: i64,
}

impl ExpiryNow<'_> {
    pub(crate) fn live_points(self, wallet: &Wallet) -> LivePoints {
        let mut lots = self.stored_lots(wallet);
        let expired = self.expiry.expire(&mut lots, self.month);
        LivePoints { lots, expired }
    }

    /// The lots of all the wallet's points, expired or not.
    pub(crate) fn stored_lots(self, wallet: &Wallet) -> PointLots {
        self.expiry.lots(wallet.points, wallet.lots.as_ref())
    }

    /// Points that come from an installation where they did not expire count as earned now.
    pub(crate) fn restored_lots(self, points: i64, by_month: Table<Month, i64>) -> PointLots {
        self.expiry.dated(points, by_month, self.month)
    }

    pub(crate) fn apply(self, lots: &mut PointLots, change: &Change) {
        self.expiry.apply(lots, change, self.month);
    }

    pub(crate) fn next(self, lots: &PointLots) -> Option<ExpiringPoints> {
        self.expiry.next(lots)
    }
}
