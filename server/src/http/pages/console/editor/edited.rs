//! What the two editors do differently.

use daybit_app::console::{self, EditorPage, FieldFault};
use daybit_app::pages::{FormData, Frame};
use daybit_shared::{Catalog, Rules, TrackId};
use serde_json::json;

use super::{catalog_form, track_form};
use crate::app::App;
use crate::rules::{Keys, Rulebook, Subject};
use crate::support::error::Result;

/// A track or the catalog, as something to edit.
pub(super) trait Edited: Copy + Send + Sync {
    type Value: Send;

    fn subject(self) -> Subject;
    fn path(self) -> String;
    /// What is saved now, or what a new track begins with.
    fn saved(self, app: &App, book: &Rulebook) -> Result<Self::Value>;
    fn parse(self, app: &App, keys: &Keys) -> Result<Self::Value>;
    fn fields_of(value: &Self::Value) -> FormData;
    /// `current` are the keys that are saved now.
    fn keys_of(
        self,
        app: &App,
        book: &Rulebook,
        form: &FormData,
        current: &Keys,
    ) -> std::result::Result<Keys, Vec<FieldFault>>;
    fn render(app: &App, frame: Frame<'_>, page: &EditorPage<Self::Value>) -> String;
}

impl Edited for TrackId {
    type Value = Rules;

    fn subject(self) -> Subject {
        Subject::Track(self)
    }

    fn path(self) -> String {
        format!("/admin/rules/track?id={self}")
    }

    fn saved(self, app: &App, book: &Rulebook) -> Result<Rules> {
        if let Some(rules) = book.track(self) {
            return Ok(Rules::clone(rules));
        }
        // With make-ups, someone who comes on a campaign's last day could take its best prizes.
        let make_up = json!({ "per_month": 0, "before_first": false });
        self.parse(app, &Keys::from_iter([("make_up".into(), make_up)]))
    }

    fn parse(self, app: &App, keys: &Keys) -> Result<Rules> {
        app.rules.parse_track(self, keys)
    }

    fn fields_of(rules: &Rules) -> FormData {
        track_form::fields_of(rules)
    }

    fn keys_of(
        self,
        _: &App,
        book: &Rulebook,
        form: &FormData,
        current: &Keys,
    ) -> std::result::Result<Keys, Vec<FieldFault>> {
        let mut keys = track_form::keys_of(form, self, current, &book.catalog)?;
        // The track goes on following `default` unless the operator has changed the box.
        let inherits = !self.is_default() && !current.contains_key("self_check_in");
        if inherits && keys["self_check_in"] == book.default_track().self_check_in {
            keys.remove("self_check_in");
        }
        Ok(keys)
    }

    fn render(app: &App, frame: Frame<'_>, page: &EditorPage<Rules>) -> String {
        console::track_editor(frame, page, app.context.default_today())
    }
}

#[derive(Clone, Copy)]
pub(super) struct TheCatalog;

impl Edited for TheCatalog {
    type Value = Catalog;

    fn subject(self) -> Subject {
        Subject::Catalog
    }

    fn path(self) -> String {
        "/admin/rules/catalog".into()
    }

    fn saved(self, _: &App, book: &Rulebook) -> Result<Catalog> {
        Ok(Catalog::clone(&book.catalog))
    }

    fn parse(self, app: &App, keys: &Keys) -> Result<Catalog> {
        app.rules.parse_catalog(keys)
    }

    fn fields_of(catalog: &Catalog) -> FormData {
        catalog_form::fields_of(catalog)
    }

    fn keys_of(
        self,
        app: &App,
        book: &Rulebook,
        form: &FormData,
        current: &Keys,
    ) -> std::result::Result<Keys, Vec<FieldFault>> {
        catalog_form::keys_of(form, current, &book.tracks, app.context.default_today())
    }

    fn render(_: &App, frame: Frame<'_>, page: &EditorPage<Catalog>) -> String {
        console::catalog_editor(frame, page)
    }
}
