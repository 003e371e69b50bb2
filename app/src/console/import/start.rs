//! The forms that upload a file, and that take an import back.

use leptos::prelude::*;

use crate::console::inputs::{Filled, Input, Kind, choice};
use crate::console::toolbar::toolbar;
use crate::html::{Html, IntoHtml};
use crate::pages::parts::{ZoneChoice, zone_choices};
use crate::pages::{FormData, Frame, Layout};

pub struct ImportStartPage {
    /// Empty if users have no zones of their own.
    pub zones: Vec<ZoneChoice>,
    /// The id of the import that has just been made, or that could not be taken back.
    pub last_id: String,
}

pub fn import_start(frame: Frame<'_>, page: &ImportStartPage) -> String {
    let title = frame.language().pick("Import", "导入");
    let content = view! {
        {toolbar(frame)}
        {upload_form(frame, title, page)}
        {undo_form(frame, page)}
    };
    frame.render(title, Layout::Console, content.into_html())
}

fn upload_form(frame: Frame<'_>, title: &'static str, page: &ImportStartPage) -> Html {
    let language = frame.language();
    let hint = language.pick(
        "Bring in past days from a CSV file, an .xlsx workbook or Loop Habit Tracker's zip, of up to \
         8 MB. An import pays no rewards. You will see what it does before you confirm.",
        "从 CSV 文件、.xlsx 工作簿或 Loop 习惯记录的 zip 文件导入历史记录，最大 8 MB。\
         导入不发放奖励。确认之前可以预览结果。",
    );
    let blank = Filled {
        language,
        form: &FormData::default(),
        faults: &[],
        is_read_only: false,
    };
    view! {
        <form class="card editor" method="post" enctype="multipart/form-data" action=frame.url("/admin/import/upload")>
            <h1>{title}</h1>
            <p class="hint">{hint}</p>
            <label class="field">{language.pick("File", "文件")}<input type="file" name="file" required/></label>
            {blank.fields(&inputs(frame, page))}
            <button class="button">{language.pick("Upload", "上传")}</button>
        </form>
    }
    .into_html()
}

fn inputs(frame: Frame<'_>, page: &ImportStartPage) -> Vec<Input> {
    let language = frame.language();
    let tracks = frame.tracks.iter();
    let tracks = tracks.map(|rules| choice(&rules.track, &language.track(rules)));
    let label = language.pick("Track", "活动");
    let mut inputs = vec![Input::new("track", label, Kind::Select(tracks.collect()))];
    if !page.zones.is_empty() {
        let mut zones = vec![choice("", language.pick("None", "不设置"))];
        zones.extend(zone_choices(language, &page.zones, "UTC"));
        let label = language.pick("Zone for users with none", "为没有时区的用户设置");
        inputs.push(Input::new("zone", label, Kind::Select(zones)));
    }
    inputs
}

fn undo_form(frame: Frame<'_>, page: &ImportStartPage) -> Html {
    let language = frame.language();
    let hint = language.pick(
        "This removes the days that it added, except those that have been changed since. Its id is \
         also in the history of each of its users.",
        "这会移除该次导入新增的记录，此后被修改过的除外。导入编号也可以在相关用户的记录中找到。",
    );
    view! {
        <form class="card editor" method="post" action=frame.url("/admin/import/undo")>
            <h2>{language.pick("Take an import back", "撤销导入")}</h2>
            <p class="hint">{hint}</p>
            <div class="fields">
                <label class="field wide">
                    {language.pick("The import's id", "导入编号")}
                    <input name="import" required maxlength="64" value=page.last_id.clone()/>
                </label>
                <label class="wide">
                    <input type="checkbox" name="sure" required/>
                    {language.pick("Remove its days", "确认移除这些记录")}
                </label>
            </div>
            <button class="button quiet">{language.pick("Take it back", "撤销")}</button>
        </form>
    }
    .into_html()
}
