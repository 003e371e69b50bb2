//! Calling a server, and checking its answers.

mod api;
mod days;
mod paging;
mod payments;
mod ranks;
mod readiness;
mod reply;
mod scores;
mod user;
mod values;

pub(crate) use api::Api;
pub(crate) use days::days;
pub(crate) use paging::FeedReader;
pub(crate) use payments::sum_of_points;
pub(crate) use reply::Reply;
pub(crate) use user::User;
pub(crate) use values::{ABSENT, holds, texts};
