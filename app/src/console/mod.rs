//! The operator's console. Its pages are made like those of [`crate::pages`].

mod board;
mod changes;
mod charts;
mod days_off;
mod editor;
mod fault;
mod figures;
mod finances;
mod groups;
mod import;
mod inputs;
mod invitation;
mod links;
mod merge;
mod months;
mod operations;
mod overview;
mod problem;
mod retention;
mod search;
mod sign_in;
mod sign_in_link;
mod stock;
mod toolbar;
mod track_choice;
mod user;
mod webhooks;

pub use board::{BoardCut, BoardPage, BoardResult, ExportedBoard, board};
pub use days_off::{DaysOffPage, DaysOffStage, ListedDaysOff, days_off};
pub use editor::{
    Comparison, EditedDraw, EditorPage, Stage, catalog_editor, draw_editor, rules_list,
    track_editor,
};
pub use fault::{Fault, FieldFault, Giver};
pub use finances::{FinancesPage, finances};
pub use groups::{AdminGroupPage, group, group_path, groups};
pub use import::{
    ImportAnswer, ImportFilePage, ImportPreview, ImportQuestion, ImportStage, ImportStartPage,
    PreviewedUser, import_file, import_start,
};
pub use invitation::{InvitationPage, invitation};
pub use merge::{MergePage, MergeSide, merge};
pub use overview::{Overview, overview, overview_without_figures};
pub use problem::problem;
pub use retention::Cohort;
pub use search::{Match, SearchPage, search};
pub use sign_in::{SignInPage, sign_in};
pub use sign_in_link::{SignInLinkPage, sign_in_link};
pub use stock::{CodesFault, CodesInput, CodesPage, LineFault, RefusedCodes, codes, stock};
pub use user::{UndoEffect, UndoPage, Undoable, UserGroups, UserPage, undo, user};
pub use webhooks::{FailedList, WebhooksPage, webhooks};
