//! A user as stored, and the change log. `docs/reference/storage.md` has the layout.
//!
//! A [`Record`] is everything about one user: their settings, their wallet, and their days in each
//! track. SQL keeps it encoded in one row of the table `users`. Each batch of writes also adds a
//! row to the change log, which lists the users and days that it changed. `format` has the stored
//! bytes of both. Nothing here decides a rule.

mod change;
mod change_log;
mod cut_offs;
mod expiring;
mod format;
mod names;
mod record;
mod retention_policy;
mod rows;

pub(crate) use self::change::{ChangeType, ChangedDays, UserChange};
pub(crate) use self::change_log::{
    LogRange, first_kept_batch, log_batch, read_log_after, trim_log, unknown_batches,
};
pub(crate) use self::cut_offs::{
    CutOff, CutOffs, IdDigest, TokenCutOff, load_cut_off, load_cut_offs, load_cut_offs_after,
    store_cut_offs,
};
pub(crate) use self::expiring::{Expiring, current_streak, end_of};
pub(crate) use self::format::{
    Amounts, BitmapMonth, Boost, CachedRecord, DayIndex, DayRange, FormatError, Items, MonthIndex,
    MonthlyCount, OpenMonth, Peaks, Preferences, RemindAt, Rule, Settings, Summary, TrackExtra,
    decode_cached_record, decode_items, decode_record, encode_cached_record, encode_items,
};
pub(crate) use self::names::{NamedUser, load_names, load_names_by_number};
pub(crate) use self::record::{Record, TrackRecord, Wallet, next_revision};
pub(crate) use self::retention_policy::RetentionPolicy;
pub(crate) use self::rows::{
    DirectoryColumns, NewUserRow, UserRow, clear_restoring, load_user, load_users,
    load_users_after, load_users_and_batch, load_users_between, load_users_by_number,
    store_user_rows,
};
