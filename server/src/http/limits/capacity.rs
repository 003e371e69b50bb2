//! How much work may be in progress, and how much of that each kind may take.
//!
//! The shares lie one inside another. Check-ins may use everything, and a quarter is theirs alone.
//! A further eighth is out of the reach of whatever can be slow.

use axum::body::{Body, HttpBody};
use axum::response::Response;
use futures_util::StreamExt;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::{SMALL_BODY, Work};
use crate::http::{Problem, Result};

pub(in crate::http) struct Capacity {
    all: Share,
    all_but_check_ins: Share,
    slow: Share,
}

struct Share {
    size: u32,
    free: Semaphore,
}

/// A request's part of the capacity, until it is dropped.
pub(in crate::http) struct Place<'c> {
    _permits: Vec<SemaphorePermit<'c>>,
}

impl Capacity {
    pub(super) fn new(requests: u32) -> Self {
        let all_but_check_ins = requests - requests.div_ceil(4);
        let slow = all_but_check_ins.saturating_sub(requests.div_ceil(8));
        Self {
            all: Share::new(requests),
            all_but_check_ins: Share::new(all_but_check_ins),
            slow: Share::new(slow),
        }
    }

    /// A large body counts as many requests, so that one limit bounds memory too.
    pub(in crate::http) fn admit(&self, work: Work, body_bytes: usize) -> Result<Place<'_>> {
        // The smallest is first, so that a request which it refuses takes nothing from the others.
        let shares: &[&Share] = match work {
            Work::CheckIn => &[&self.all],
            Work::Quick => &[&self.all_but_check_ins, &self.all],
            Work::Slow => &[&self.slow, &self.all_but_check_ins, &self.all],
        };
        let weight = (body_bytes.div_ceil(SMALL_BODY) as u32).clamp(1, shares[0].size);
        let mut permits = Vec::with_capacity(shares.len());
        for share in shares {
            permits.push(share.take(weight)?);
        }
        Ok(Place { _permits: permits })
    }
}

impl Share {
    /// However low the limit, every kind of request has to be possible.
    fn new(size: u32) -> Self {
        let size = size.max(1);
        Self {
            size,
            free: Semaphore::new(size as usize),
        }
    }

    fn take(&self, weight: u32) -> Result<SemaphorePermit<'_>> {
        self.free
            .try_acquire_many(weight)
            .map_err(|_| Problem::unavailable("the server has too many requests in progress"))
    }
}

impl Place<'static> {
    /// An answer that is made as it is sent is still work in progress.
    pub(in crate::http) fn keep_while_streaming(self, response: Response) -> Response {
        if response.body().size_hint().exact().is_some() {
            return response;
        }
        response.map(|body| {
            let pieces = body.into_data_stream().inspect(move |_| {
                let _owned_by_the_stream = &self;
            });
            Body::from_stream(pieces)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(capacity: &Capacity, work: Work) -> Vec<Place<'_>> {
        std::iter::from_fn(|| capacity.admit(work, 0).ok()).collect()
    }

    #[test]
    fn the_shares_add_up_to_the_limit() {
        let capacity = Capacity::new(2048);
        let places = [Work::Slow, Work::Quick, Work::CheckIn].map(|work| fill(&capacity, work));
        assert_eq!(places.map(|places| places.len()), [1280, 256, 512]);
        assert_eq!(fill(&capacity, Work::CheckIn).len(), 2048);
    }

    #[test]
    fn the_largest_body_fits_any_limit_and_leaves_room_for_a_check_in() {
        for limit in 2..40 {
            let capacity = Capacity::new(limit);
            let upload = capacity.admit(Work::Slow, 64 << 20);
            assert!(upload.is_ok());
            assert!(capacity.admit(Work::CheckIn, 0).is_ok());
        }
    }
}
