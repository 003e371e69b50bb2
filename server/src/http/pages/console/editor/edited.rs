//! What the editors do differently.

use daybit_app::console::{self, EditedDraw, EditorPage, FieldFault};
use daybit_app::pages::{FormData, Frame};
use daybit_shared::{Catalog, Draw, DrawId, Rules, TrackId};
use serde_json::json;

use super::givers::Givers;
use super::{catalog_form, draw_form, track_form};
use crate::app::App;
use crate::rules::{Keys, Rulebook, Subject};
use crate::support::error::Result;

/// A track, the catalog or a draw, as something to edit.
pub(super) trait Edited: Copy + Send + Sync {
    type Value: Send;

    fn subject(self) -> Subject;
    fn path(self) -> String;
    /// What is saved now, or what a new track begins with.
    fn saved(self, app: &App, book: &Rulebook) -> Result<Self::Value>;
    fn parse(self, app: &App, book: &Rulebook, keys: &Keys) -> Result<Self::Value>;
    fn fields_of(value: &Self::Value) -> FormData;
    /// `current` are the keys that are saved now.
    fn keys_of(
        self,
        app: &App,
        book: &Rulebook,
        form: &FormData,
        current: &Keys,
    ) -> std::result::Result<Keys, Vec<FieldFault>>;
    fn render(self, app: &App, frame: Frame<'_>, page: &EditorPage<Self::Value>) -> String;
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
        self.parse(app, book, &Keys::from_iter([("make_up".into(), make_up)]))
    }

    fn parse(self, app: &App, _: &Rulebook, keys: &Keys) -> Result<Rules> {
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

    fn render(self, app: &App, frame: Frame<'_>, page: &EditorPage<Rules>) -> String {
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

    fn parse(self, app: &App, _: &Rulebook, keys: &Keys) -> Result<Catalog> {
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
        catalog_form::keys_of(form, current, givers(app, book))
    }

    fn render(self, app: &App, frame: Frame<'_>, page: &EditorPage<Catalog>) -> String {
        console::catalog_editor(frame, page, app.context.default_today())
    }
}

/// One draw of the catalog. With many rows in many draws, one form for all would be too large.
impl Edited for &DrawId {
    type Value = EditedDraw;

    fn subject(self) -> Subject {
        Subject::Catalog
    }

    fn path(self) -> String {
        format!("/admin/rules/draw?id={self}")
    }

    fn saved(self, _: &App, book: &Rulebook) -> Result<EditedDraw> {
        let blank = Draw {
            title: None,
            prizes: Vec::new(),
        };
        Ok(EditedDraw {
            draw: book.catalog.draws.get(self).cloned().unwrap_or(blank),
            is_deleted: false,
        })
    }

    fn parse(self, app: &App, book: &Rulebook, keys: &Keys) -> Result<EditedDraw> {
        let mut edited = self.saved(app, book)?;
        match app.rules.parse_catalog(keys)?.draws.remove(self) {
            Some(draw) => edited.draw = draw,
            None => edited.is_deleted = true,
        }
        Ok(edited)
    }

    fn fields_of(edited: &EditedDraw) -> FormData {
        draw_form::fields_of(edited)
    }

    fn keys_of(
        self,
        app: &App,
        book: &Rulebook,
        form: &FormData,
        current: &Keys,
    ) -> std::result::Result<Keys, Vec<FieldFault>> {
        draw_form::keys_of(form, self, current, givers(app, book))
    }

    fn render(self, _: &App, frame: Frame<'_>, page: &EditorPage<EditedDraw>) -> String {
        console::draw_editor(frame, self, page)
    }
}

fn givers<'a>(app: &App, book: &'a Rulebook) -> Givers<'a> {
    Givers {
        tracks: &book.tracks,
        catalog: &book.catalog,
        today: app.context.default_today(),
    }
}
