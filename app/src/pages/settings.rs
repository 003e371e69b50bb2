use daybit_shared::wire::Problem;
use daybit_shared::{DayStart, Turn};
use leptos::prelude::*;

use super::Theme;
use super::frame::{Frame, Place};
use super::parts::{alert, select};
use crate::language::{Language, say};

pub struct SettingsPage<'a> {
    pub zones: Vec<&'static str>,
    pub browser_zone: Option<&'a str>,
    pub is_guest: bool,
    /// The private link that a guest has just asked for.
    pub link: Option<String>,
    pub problem: Option<Problem>,
    pub was_saved: bool,
}

pub fn settings(frame: Frame<'_>, turn: &Turn<'_>, page: SettingsPage<'_>) -> String {
    let (language, action, settings) = (
        frame.language(),
        frame.url("/settings"),
        &turn.user().account.settings,
    );
    let title = language.pick("Settings", "设置");
    let is_elsewhere =
        |browser: &&str| turn.rules().user_zones && *browser != settings.clock(turn.rules()).zone;
    let offer = page.browser_zone.filter(is_elsewhere).map(|zone| {
        view! {
            <form class="offer" method="post" action=action.clone()>
                <span>{say!(language, "This device is on {zone} time.", "此设备的时区是 {zone}。")}</span>
                <button class="button quiet" name="zone" value=zone.to_string()>{language.pick("Switch to it", "切换")}</button>
            </form>
        }
    });
    frame.render(title, Place::Tab("settings", turn.today()), || {
        view! {
            <section class="card narrow">
                <h1>{title}</h1>
                {page.problem.as_ref().map(|problem| alert(language, problem))}
                {page.was_saved.then(|| view! { <p class="mine" role="status">{language.pick("Saved.", "已保存。")}</p> })}
                {offer}
                <form class="fields" method="post" action=action.clone()>
                    <label class="field wide">
                        {language.pick("Name, shown on the leaderboard", "昵称（显示在排行榜上）")}
                        <input name="name" maxlength="64" autocomplete="nickname" value=settings.name.clone()/>
                    </label>
                    {turn.rules().user_zones.then(|| clock_fields(language, turn, &page.zones))}
                    {look_fields(frame)}
                    <button class="button wide">{language.pick("Save", "保存")}</button>
                </form>
            </section>
            <section class="card narrow">
                <h2>{language.pick("Your data", "你的数据")}</h2>
                <a class="button quiet" href=frame.url("/v1/me/export") download="daybit.json">{language.pick("Export my data", "导出数据")}</a>
                {page.is_guest.then(|| guest_section(frame, page.link.clone()))}
            </section>
        }
        .into_any()
    })
}

fn clock_fields(language: Language, turn: &Turn<'_>, zones: &[&str]) -> AnyView {
    let daybit_shared::LocalClock { zone, day_start } =
        turn.user().account.settings.clock(turn.rules());
    let zones = zones
        .iter()
        .copied()
        .chain(Some(zone).filter(|zone| !zones.contains(zone)));
    let starts = (0..=DayStart::LATEST.index())
        .filter(|minutes| minutes % 30 == 0 || *minutes == day_start.index());
    let starts = starts
        .filter_map(DayStart::from_index)
        .map(|start| (start.to_string(), start.to_string()));
    let limit = turn.rules().zone_changes_per_month;
    view! {
        {select(language.pick("Time zone", "时区"), "zone", zone, zones.map(|zone| (zone.into(), zone.replace('_', " "))))}
        {select(language.pick("A new day starts at", "每天开始于"), "day_start", &day_start.to_string(), starts)}
        <p class="hint wide">{say!(language, "These two can be changed {limit} times a month.", "这两项每月最多可修改 {limit} 次。")}</p>
    }
    .into_any()
}

fn look_fields(frame: Frame<'_>) -> AnyView {
    let (language, preferences) = (frame.language(), frame.preferences);
    let weekdays = [0, 6, 5].map(|index: u32| (index.to_string(), language.weekday(index).into()));
    let languages = [Language::English, Language::Chinese]
        .map(|each| (each.tag().into(), each.pick("English", "简体中文").into()));
    let themes = [
        (Theme::System, "As the device", "跟随系统"),
        (Theme::Light, "Light", "浅色"),
        (Theme::Dark, "Dark", "深色"),
    ];
    let themes = themes.map(|(theme, english, chinese)| {
        (theme.name().into(), language.pick(english, chinese).into())
    });
    view! {
        {select(language.pick("First day of the week", "每周第一天"), "week_start", &preferences.week_start.to_string(), weekdays)}
        {select(language.pick("Language", "语言"), "lang", language.tag(), languages)}
        {select(language.pick("Theme", "外观"), "theme", preferences.theme.name(), themes)}
    }
    .into_any()
}

fn guest_section(frame: Frame<'_>, link: Option<String>) -> AnyView {
    let language = frame.language();
    let link = link.map(|link| {
        view! {
            <label class="field wide">
                {language.pick("Open this on your other device within a day. It replaces any streak there, and whoever has it becomes you.", "请在一天内用另一台设备打开，该设备原有的记录将被替换。持有此链接即可使用你的身份。")}
                <input readonly autofocus data-private-link="" value=link/>
            </label>
        }
    });
    view! {
        <h2>{language.pick("Another device", "换一台设备")}</h2>
        <form class="fields" method="post" action=frame.url("/settings/link")>
            <p class="hint wide">{language.pick("Your streak is tied to this browser. A private link carries it over.", "你的记录与此浏览器绑定，可用私密链接带到其他设备。")}</p>
            {link}
            <button class="button quiet">{language.pick("Make a private link", "生成私密链接")}</button>
        </form>
        <h2>{language.pick("Leaving", "删除数据")}</h2>
        <form class="fields" method="post" action=frame.url("/settings/erase")>
            <label class="wide">
                <input type="checkbox" name="sure" required/>
                {language.pick("I understand that this cannot be undone", "我知道此操作无法撤销")}
            </label>
            <button class="button danger">{language.pick("Delete my data", "删除我的数据")}</button>
        </form>
    }
    .into_any()
}
