//! Whole pages, each a function from plain data to HTML. None of them reads a store or a request.

mod dialogs;
mod flash;
mod form;
mod frame;
mod groups;
mod guest_warning;
mod head;
mod header;
mod history;
mod layout;
mod leaderboard;
mod month;
mod odds;
mod page_error;
pub(crate) mod parts;
mod permissions;
mod preferences;
mod problem;
mod settings;
mod site;
mod tabs;
mod track_list;
mod track_switch;
mod viewer;
mod wallet;
mod year;
mod zone_names;

pub use dialogs::{RepairPage, UndoPreview, news, repair, track_preferences, undo};
pub use flash::{Flash, Progress};
pub(crate) use form::FilledField;
pub use form::{Field, FormData, FormName, RefusedForm, Tool};
pub use frame::Frame;
pub use groups::{
    GroupNews, GroupPage, Invitation, Role, ask_before_leaving, ask_before_removing, group,
    group_list, invitation,
};
pub use guest_warning::{GuestAtStake, PendingLogin, ask_before_login, ask_before_logout};
pub use history::history;
pub(crate) use layout::{KEPT_FORM, Layout, Tab};
pub use leaderboard::{RankedGroup, ShownBoard, ShownPeriod, leaderboard};
pub use month::{MonthPage, embedded, embedded_problem, month};
pub use odds::odds;
pub use page_error::{Cause, CorrectionQuestion, PageError};
pub use parts::{DatedEvent, EventList, ZoneChoice};
pub use permissions::Permissions;
pub use preferences::{Preferences, Theme};
pub use problem::problem;
pub use settings::{SettingsPage, settings};
pub use site::{Assets, Bundle, Site};
pub use track_list::track_list;
pub use viewer::{UserTag, Viewer};
pub use wallet::{CodeList, WalletPage, wallet};
pub use year::{YearPage, year};
