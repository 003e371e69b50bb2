//! The fields of the forms that make, rename and join a group.

use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::pages::parts::alert;
use crate::pages::{Field, FilledField, FormName, Frame};

pub(super) fn refusal(frame: Frame<'_>) -> Option<Html> {
    let refused = frame.refused(FormName::Group)?;
    Some(alert(frame.language(), &refused.page_error))
}

pub(super) fn group_name(frame: Frame<'_>, saved: &str) -> Html {
    let label = Field::GroupName.label(frame.language());
    name_field(frame, Field::GroupName, label, saved, "off")
}

/// `None` if the viewer has a name.
pub(super) fn own_name(frame: Frame<'_>) -> Option<Html> {
    if frame.viewer?.name.is_some() {
        return None;
    }
    let language = frame.language();
    let hint = if frame.site.has_leaderboard {
        language.pick(
            "The group sees this name. A name also lists you on this site's leaderboard.",
            "小组成员会看到这个昵称。设置昵称后，你也会出现在本站的排行榜上。",
        )
    } else {
        language.pick("The group sees this name.", "小组成员会看到这个昵称。")
    };
    let label = language.pick("Your name", "你的昵称");
    let field = view! {
        {name_field(frame, Field::Name, label, "", "nickname")}
        <p class="hint wide">{hint}</p>
    };
    Some(field.into_html())
}

fn name_field(
    frame: Frame<'_>,
    field: Field,
    label: &'static str,
    saved: &str,
    autocomplete: &'static str,
) -> Html {
    let filled = FilledField::new(field, saved, frame.refused(FormName::Group));
    let aria_invalid = filled.aria_invalid();
    view! {
        <label class="field wide">
            {label}
            <input
                name=field.name()
                required
                maxlength="64"
                autocomplete=autocomplete
                aria-invalid=aria_invalid
                value=filled.value
            />
        </label>
    }
    .into_html()
}
