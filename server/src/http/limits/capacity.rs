//! Limits the requests in flight, and the share of them that each [`RequestClass`] may take.
//!
//! The shares are nested. Check-ins may use the whole capacity, and a quarter is reserved for them.
//! Slow requests are kept out of a further eighth.

use axum::body::{Body, HttpBody};
use axum::response::Response;
use futures_util::StreamExt;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::{RequestClass, body::SMALL_BODY};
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

/// A request's part of the capacity. Dropping it gives that part back.
pub(in crate::http) struct Permit<'c> {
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

    /// Admits a request, or fails if its share is full. A large body counts as many requests, so
    /// that the same limit bounds memory too.
    pub(in crate::http) fn admit(
        &self,
        class: RequestClass,
        body_bytes: usize,
    ) -> Result<Permit<'_>> {
        // The smallest share comes first, so that a request which it refuses takes nothing from the
        // others.
        let shares: &[&Share] = match class {
            RequestClass::CheckIn => &[&self.all],
            RequestClass::Quick => &[&self.all_but_check_ins, &self.all],
            RequestClass::Slow => &[&self.slow, &self.all_but_check_ins, &self.all],
        };
        let weight = (body_bytes.div_ceil(SMALL_BODY) as u32).clamp(1, shares[0].size);
        let mut permits = Vec::with_capacity(shares.len());
        for share in shares {
            permits.push(share.take(weight)?);
        }
        Ok(Permit { _permits: permits })
    }
}

impl Share {
    /// A share has room for at least one request, so that every class is possible however low the
    /// limit.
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

impl Permit<'static> {
    /// Holds the permit until a streamed body ends, since the request is in flight until then.
    pub(in crate::http) fn keep_while_streaming(self, response: Response) -> Response {
        if response.body().size_hint().exact().is_some() {
            return response;
        }
        response.map(|body| {
            let chunks = body.into_data_stream().inspect(move |_| {
                let _owned_by_the_stream = &self;
            });
            Body::from_stream(chunks)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(capacity: &Capacity, class: RequestClass) -> Vec<Permit<'_>> {
        std::iter::from_fn(|| capacity.admit(class, 0).ok()).collect()
    }

    #[test]
    fn the_shares_add_up_to_the_limit() {
        let capacity = Capacity::new(2048);
        let permits = [
            RequestClass::Slow,
            RequestClass::Quick,
            RequestClass::CheckIn,
        ]
        .map(|class| fill(&capacity, class));
        assert_eq!(permits.map(|permits| permits.len()), [1280, 256, 512]);
        assert_eq!(fill(&capacity, RequestClass::CheckIn).len(), 2048);
    }

    #[test]
    fn the_largest_body_fits_any_limit_and_leaves_room_for_a_check_in() {
        for limit in 2..40 {
            let capacity = Capacity::new(limit);
            let upload = capacity.admit(RequestClass::Slow, 64 << 20);
            assert!(upload.is_ok());
            assert!(capacity.admit(RequestClass::CheckIn, 0).is_ok());
        }
    }
}
