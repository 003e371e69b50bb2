//! What brings the stores back into step. Redis decides what happens now. SQL remembers what has
//! happened, and wins when they disagree about the past.
//!
//! | Fault | Noticed by | Mended by |
//! |---|---|---|
//! | Redis goes back in time | [`Watch`], or else the drain's merge | [`Mender`] |
//! | Redis is lost | Its missing markers | [`Rebuilder`] |
//! | SQL is lost | The installation id | [`Adopter`] |

mod adopter;
mod mender;
mod rebuilder;
mod watch;

pub(crate) use adopter::Adopter;
pub(crate) use mender::Mender;
pub(crate) use rebuilder::Rebuilder;
pub(crate) use watch::Watch;
