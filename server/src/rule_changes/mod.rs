//! Changes of the rules that depend on what users have done, or that alter their past.

mod catch_up;
mod editor;
mod outage;
mod rows;

pub(crate) use self::catch_up::CatchUp;
pub(crate) use self::editor::RuleEditor;
pub(crate) use self::outage::OutageForecast;
