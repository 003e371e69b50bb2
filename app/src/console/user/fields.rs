//! The fields of the operator's forms.

use std::collections::BTreeSet;

use daybit_shared::{Day, ItemId, Items, Status};
use leptos::prelude::*;

use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::parts::{Choice, alert, select, zone_choices};
use crate::pages::{Field, FilledField, RefusedForm, ZoneChoice};
use crate::prize_formatter::PrizeFormatter;

/// An error is shown inside its form. It takes the focus, so the browser scrolls to it.
pub(in crate::console) fn refusal(language: Language, refused: &RefusedForm) -> Html {
    let alert = alert(language, &refused.page_error);
    view! { <div class="refusal wide" tabindex="-1" autofocus>{alert}</div> }.into_html()
}

/// The fields of one form.
pub(super) struct Fields<'a> {
    pub(super) language: Language,
    pub(super) refused: Option<&'a RefusedForm>,
}

impl Fields<'_> {
    pub(super) fn day(&self, today: Day) -> Html {
        let filled = FilledField::new(Field::Day, "", self.refused);
        let aria_invalid = filled.aria_invalid();
        view! {
            <label class="field">
                {Field::Day.label(self.language)}
                <input
                    type="date"
                    name="day"
                    required
                    max=today.to_string()
                    aria-invalid=aria_invalid
                    value=filled.value
                />
            </label>
        }
        .into_html()
    }

    pub(super) fn status(&self) -> Html {
        let choice = |status: Status| Choice {
            value: status.name().into(),
            text: self.language.status(status).into(),
        };
        let choices = [Status::Checked, Status::Frozen, Status::Missed].map(choice);
        let filled = FilledField::new(Field::Status, Status::Checked.name(), self.refused);
        select(self.language, &filled, choices.into())
    }

    pub(super) fn zone(&self, own: &str, zones: &[ZoneChoice]) -> Html {
        let filled = FilledField::new(Field::Zone, own, self.refused);
        select(
            self.language,
            &filled,
            zone_choices(self.language, zones, own),
        )
    }

    pub(super) fn amount(&self, field: Field) -> Html {
        let filled = FilledField::new(field, "0", self.refused);
        let aria_invalid = filled.aria_invalid();
        view! {
            <label class="field">
                {field.label(self.language)}
                <input
                    type="number"
                    name=field.name()
                    required
                    aria-invalid=aria_invalid
                    value=filled.value
                />
            </label>
        }
        .into_html()
    }

    /// A choice among the catalog's items and those that are `held`, if there are any.
    pub(super) fn item(&self, formatter: PrizeFormatter<'_>, held: &Items) -> Option<Html> {
        let listed = formatter.items.iter().map(|(id, _)| id);
        let ids: BTreeSet<_> = listed.chain(held.iter().map(|(id, _)| id)).collect();
        let filled = FilledField::new(Field::Item, ids.first()?, self.refused);
        let choice = |id: &ItemId| Choice {
            value: id.to_string(),
            text: formatter.item(id).into(),
        };
        let choices = ids.into_iter().map(choice).collect();
        let fields = view! {
            {select(self.language, &filled, choices)}
            {self.amount(Field::ItemCount)}
        };
        Some(fields.into_html())
    }

    pub(super) fn other_user(&self) -> Html {
        let filled = FilledField::new(Field::OtherUser, "", self.refused);
        let aria_invalid = filled.aria_invalid();
        view! {
            <label class="field wide">
                {Field::OtherUser.label(self.language)}
                <input name=Field::OtherUser.name() required aria-invalid=aria_invalid value=filled.value/>
            </label>
        }
        .into_html()
    }

    pub(super) fn reason(&self) -> Html {
        let filled = FilledField::new(Field::Reason, "", self.refused);
        let aria_invalid = filled.aria_invalid();
        view! {
            <label class="field wide">
                {self.language.pick("Reason, which the user can see", "原因（用户可见）")}
                <input
                    name="reason"
                    required
                    maxlength="500"
                    aria-invalid=aria_invalid
                    value=filled.value
                />
            </label>
        }
        .into_html()
    }
}
