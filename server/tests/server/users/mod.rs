//! What one user can do, and what they are paid for it.

mod boosts;
mod bulk_check_ins;
mod check_ins;
mod corrected_rules;
mod excused_days;
mod guest_days;
mod idempotency;
mod items;
mod late_and_goals;
mod list;
mod merges;
mod moderation;
mod order;
mod preferences;
mod prizes;
mod rewards;
mod shared_streaks;
mod shop;
mod streak_repairs;
mod summaries;
mod tracks;
mod undos;
mod weekly_tracks;
