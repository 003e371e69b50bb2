//! A store is lost or set back, or a piece of one is damaged.

mod answers;
mod damage;
mod evictions;
mod fixture;
mod lost_database;
mod lost_redis;
