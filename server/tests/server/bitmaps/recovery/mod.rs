//! A store is lost or set back, or a piece of one is damaged.

mod damage;
mod evictions;
mod lost_database;
mod lost_redis;
mod picture;
mod scene;
