//! The field in which a user adds to today's progress by hand.

use daybit_shared::RulesEngine;
use leptos::prelude::*;

use crate::calendar::model::{AMOUNT_FORM, Setup};

/// The API's limit, which the browser's build does not have.
const MOST_AMOUNT: u32 = 1_000_000_000;
#[cfg(feature = "ssr")]
const _: () = assert!(MOST_AMOUNT == daybit_shared::wire::Activity::MOST_AMOUNT);

/// Its markup must not depend on the user's progress, or each answer would replace the field and
/// take its focus.
pub(super) fn amount_field(
    setup: &Setup,
    engine: &RulesEngine<'_>,
) -> Option<impl IntoView + use<>> {
    let rules = engine.rules();
    if rules.goal.is_none() || !engine.is_open_to_user() {
        return None;
    }
    let language = setup.language;
    let unit = language.goal_unit(rules).unwrap_or_default();
    Some(view! {
        <p class="add-amount">
            <label>
                <span>{language.pick("Amount to add", "添加数量")}</span>
                <input
                    form=AMOUNT_FORM
                    name="amount"
                    type="number"
                    min="1"
                    max=MOST_AMOUNT.to_string()
                    required=""
                    placeholder=unit.to_string()
                    value=setup.typed_amount.clone()
                />
            </label>
            <button class="button" form=AMOUNT_FORM>{language.pick("Add", "添加")}</button>
        </p>
    })
}
