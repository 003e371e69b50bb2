//! The editor of one lucky draw.

use daybit_shared::{Draw, DrawId, Stock};
use leptos::prelude::*;

use super::averages::averages;
use super::names::{both_titles, draw_name, prize_text, with_distinct_titles};
use super::odds::odds;
use super::page::{Editor, EditorPage, Parts, prize_columns, section, title_inputs};
use crate::console::changes::Setting;
use crate::console::inputs::{Filled, Input, Kind, Table};
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::Frame;

pub struct EditedDraw {
    /// A new one has no rows.
    pub draw: Draw,
    pub is_deleted: bool,
}

pub fn draw_editor(frame: Frame<'_>, id: &DrawId, page: &EditorPage<EditedDraw>) -> String {
    let catalog = &with_distinct_titles(frame.catalog);
    let frame = Frame { catalog, ..frame };
    let language = frame.language();
    let name = draw_name(frame, id);
    let editor = Editor {
        frame,
        page,
        title: say!(language, "The draw “{name}”", "抽奖“{name}”"),
        path: "/admin/rules/draw",
        query: format!("?id={id}"),
        is_new: page.saved.draw.prizes.is_empty(),
    };
    let filled = editor.filled();
    let titles = filled.fields(&title_inputs(language));
    let mut inputs = vec![
        section(language.pick("Title", "名称"), "", vec![titles]),
        rows(frame, filled),
    ];
    if !editor.is_new && !filled.is_read_only {
        let label = language.pick("Delete this draw", "删除此抽奖");
        inputs.push(filled.fields(&[Input::new("delete", label, Kind::Checkbox)]));
    }
    let shown = page.shown().filter(|shown| !shown.draw.prizes.is_empty());
    let parts = Parts {
        warnings: shown
            .filter(|shown| shown.is_deleted)
            .map(|_| deletion_warning(frame)),
        outcome: shown
            .filter(|shown| !shown.is_deleted)
            .map(|shown| outcome(frame, &shown.draw, &page.stock)),
        inputs: inputs.into_html(),
    };
    editor.render(parts, &|edited, _| describe(frame, edited))
}

fn rows(frame: Frame<'_>, filled: Filled<'_>) -> Html {
    let language = frame.language();
    let mut columns = vec![
        Input::new("number", language.pick("No.", "序号"), Kind::Number),
        Input::new("weight", language.pick("Weight", "权重"), Kind::Number),
    ];
    columns.extend(prize_columns(frame));
    let table = Table {
        name: "row",
        row_label: Some(language.pick("Row", "奖项")),
        add_label: language.pick("Add a prize", "添加奖项"),
        columns,
        footer: None,
    };
    let hint = language.pick(
        "A prize's chance is its share of all the weights, without the prizes that have run out. \
         A row with only a weight wins nothing. Rows with the same number add up, so one prize can hold several items.",
        "奖项的概率是其权重占总权重的比例，已发完的奖项不计入。只填权重的一行表示“谢谢参与”。\
         序号相同的多行会合并，因此一个奖项可含多种物品。",
    );
    section(
        language.pick("Prizes", "奖项"),
        hint,
        vec![filled.table(table)],
    )
}

fn deletion_warning(frame: Frame<'_>) -> Html {
    let text = frame.language().pick(
        "Saving deletes this draw. Users keep what they have won in it.",
        "保存后将删除此抽奖。用户已抽中的奖品不受影响。",
    );
    view! { <p class="problem" data-warning="">{text}</p> }.into_html()
}

fn outcome(frame: Frame<'_>, draw: &Draw, stock: &Stock) -> Html {
    view! {
        <h2>{frame.language().pick("What one draw gives", "单次抽奖所得")}</h2>
        <div class="mine">{averages(frame, stock, &|forecast| forecast.of_draw(draw))}</div>
        {odds(frame, draw, stock)}
    }
    .into_html()
}

/// One setting for the title, and one for each prize.
fn describe(frame: Frame<'_>, edited: &EditedDraw) -> Vec<Setting> {
    if edited.is_deleted {
        return Vec::new();
    }
    let language = frame.language();
    let mut settings = Vec::from_iter(edited.draw.title.as_ref().map(|title| Setting {
        label: say!(language, "Title", "名称"),
        value: both_titles(title),
    }));
    for (number, row) in (1..).zip(&edited.draw.prizes) {
        let prize = prize_text(frame, &row.gives);
        let weight = row.weight.get();
        settings.push(Setting {
            label: say!(language, "Prize {number}", "奖项 {number}"),
            value: say!(
                language,
                "{prize} · weight {weight}",
                "{prize} · 权重 {weight}"
            ),
        });
    }
    settings
}
