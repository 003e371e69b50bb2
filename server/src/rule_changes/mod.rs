//! Changes of the rules that depend on what users have done, or that alter their past.
//!
//! [`RuleEditor`] saves an operator's edit. [`OutageForecast`] previews the effect of days off.
//! [`CatchUp`] is the job that updates the stored users afterwards, and keeps its progress in the
//! table `catch_up`.

mod catch_up;
mod editor;
mod outage;
mod rows;

pub(crate) use self::catch_up::CatchUp;
pub(crate) use self::editor::RuleEditor;
pub(crate) use self::outage::OutageForecast;
