//! What was issued and spent in a range of days.

use std::collections::BTreeMap;

use daybit_shared::wire::Finances;
use daybit_shared::{Amounts, Day, TrackId};
use leptos::prelude::*;

use super::figures::{Figure, figures};
use super::{charts, toolbar::toolbar};
use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::parts::held_items;
use crate::pages::{Frame, Layout};

pub struct FinancesPage {
    pub from: Day,
    pub to: Day,
    pub finances: Finances,
}

#[derive(Default)]
struct Sums {
    issued: Amounts,
    spent: Amounts,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Heading<'a> {
    track: TrackId,
    cause: &'a str,
    source: Option<&'a str>,
}

pub fn finances(frame: Frame<'_>, page: &FinancesPage) -> String {
    let language = frame.language();
    let title = language.pick("Issued and spent", "发放与消耗");
    let by_cause = by_cause(&page.finances);
    let incomplete = (!page.finances.complete).then(|| {
        let text = language.pick(
            "An upgrade could not read some older events, so they are not counted.",
            "升级时有部分较早的记录无法读取，因此未计入。",
        );
        view! { <p class="mine">{text}</p> }
    });
    let content = view! {
        {toolbar(frame)}
        <section class="card">
            <h1>{title}</h1>
            {range_form(frame, page)}
            {incomplete}
            {headline(language, &by_cause)}
        </section>
        {outstanding(frame, &page.finances.outstanding.amounts())}
        <div class="columns">
            <section class="card">
                <h2>{language.pick("Points on each day", "每日积分")}</h2>
                {charts::points(language, &page.finances.days)}
            </section>
            <section class="card">
                <h2>{language.pick("By cause", "按原因")}</h2>
                {causes(frame, &by_cause)}
            </section>
        </div>
    };
    frame.render(title, Layout::Console, content.into_html())
}

fn by_cause(finances: &Finances) -> BTreeMap<Heading<'_>, Sums> {
    let mut by_cause = BTreeMap::<_, Sums>::new();
    for cause in finances.days.iter().flat_map(|day| &day.causes) {
        let heading = Heading {
            track: cause.track,
            cause: &cause.cause,
            source: cause.source.as_deref(),
        };
        let sums = by_cause.entry(heading).or_default();
        sums.issued.add(&cause.issued.amounts());
        sums.spent.add(&cause.spent.amounts());
    }
    by_cause
}

fn range_form(frame: Frame<'_>, page: &FinancesPage) -> Html {
    let language = frame.language();
    let date = |name: &'static str, label: &'static str, day: Day| {
        view! {
            <label class="field">
                {label}
                <input type="date" name=name required value=day.to_string()/>
            </label>
        }
    };
    view! {
        <form class="fields range" action=frame.url("/admin/points")>
            {date("from", language.pick("From", "开始日期"), page.from)}
            {date("to", language.pick("To", "结束日期"), page.to)}
            <button class="button">{language.pick("Show", "查看")}</button>
            <button class="button quiet" formaction=frame.url("/admin/points.csv")>
                {language.pick("Download CSV", "下载 CSV")}
            </button>
        </form>
    }
    .into_html()
}

fn headline(language: Language, by_cause: &BTreeMap<Heading<'_>, Sums>) -> Html {
    let mut total = Sums::default();
    for sums in by_cause.values() {
        total.issued.add(&sums.issued);
        total.spent.add(&sums.spent);
    }
    figures(vec![
        Figure {
            name: "issued",
            label: language.pick("Points issued", "发放积分"),
            value: total.issued.points.to_string(),
        },
        Figure {
            name: "spent",
            label: language.pick("Points spent", "消耗积分"),
            value: total.spent.points.to_string(),
        },
    ])
}

fn outstanding(frame: Frame<'_>, held: &Amounts) -> Html {
    let language = frame.language();
    let hint = language.pick(
        "This is what all users hold now, whatever the dates above: all that was ever issued, less all that was spent.",
        "这是全部用户当前持有的数量，与上方日期无关，等于累计发放减去累计消耗。",
    );
    let figure = |name, label, amount: i64| Figure {
        name,
        label,
        value: amount.to_string(),
    };
    let balances = figures(vec![
        figure("outstanding", language.pick("Points", "积分"), held.points),
        figure(
            "outstanding-freezes",
            language.pick("Freezes", "保护卡"),
            held.freezes,
        ),
        figure(
            "outstanding-cards",
            language.pick("Cards", "补签卡"),
            held.cards,
        ),
    ]);
    view! {
        <section class="card">
            <h2>{language.pick("Outstanding", "用户结余")}</h2>
            <p class="hint">{hint}</p>
            {balances}
            {held_items(frame.formatter(), &held.items)}
        </section>
    }
    .into_html()
}

fn causes(frame: Frame<'_>, by_cause: &BTreeMap<Heading<'_>, Sums>) -> Html {
    let formatter = frame.formatter();
    if by_cause.is_empty() {
        let text = formatter
            .language
            .pick("Nothing in these days.", "这段时间没有记录。");
        return view! { <p class="hint">{text}</p> }.into_html();
    }
    let rows = by_cause.iter().map(|(heading, sums)| {
        let track = (!heading.track.is_default()).then(|| frame.track_title(heading.track));
        let source = draw_title(frame, heading).or(heading.source);
        let notes: Vec<_> = track.as_deref().into_iter().chain(source).collect();
        view! {
            <li data-cause=heading.cause.to_string()>
                <span>
                    {cause_label(formatter.language, heading.cause).to_string()}
                    <small><bdi>{notes.join(" · ")}</bdi></small>
                </span>
                <b>
                    {formatter.change(&sums.issued)}
                    <small>{formatter.change(&sums.spent.negated())}</small>
                </b>
            </li>
        }
    });
    view! { <ul class="rows">{rows.collect_view()}</ul> }.into_html()
}

fn draw_title<'a>(frame: Frame<'a>, heading: &Heading<'_>) -> Option<&'a str> {
    let id = heading.source.filter(|_| heading.cause == "draws")?;
    frame.formatter().draw_title(&id.parse().ok()?)
}

fn cause_label(language: Language, cause: &str) -> &str {
    match cause {
        "daily" => language.pick("Daily rewards", "每日奖励"),
        "milestones" => language.pick("Milestones", "连签里程碑"),
        "every" => language.pick("Repeating prizes", "周期奖励"),
        "earn_every" => language.pick("Earned freezes", "连签获得的保护卡"),
        "monthly" => language.pick("Monthly prizes", "当月累签奖励"),
        "totals" => language.pick("Prizes for totals", "累计签到奖励"),
        "boosts" => language.pick("Boosts", "积分加成"),
        "day.checked" => language.pick("Check-ins", "签到"),
        "day.made_up" => language.pick("Make-ups", "补签"),
        "day.frozen" => language.pick("Frozen days", "使用保护卡"),
        "day.excused" => language.pick("Days off", "全员免签"),
        "day.corrected" => language.pick("Corrections", "更正"),
        "balance.adjusted" => language.pick("Adjustments", "余额调整"),
        "offer.bought" => language.pick("The shop", "积分商城"),
        "streak.repaired" => language.pick("Streak repairs", "修复连签"),
        "write.undone" => language.pick("Undone and refunded", "撤销与退还"),
        "draws" => language.pick("Lucky draws", "抽奖"),
        "points.expired" => language.pick("Expired points", "积分过期"),
        "user.erased" => language.pick("Written off for erased users", "删除用户时核销"),
        "balance.opened" => language.pick("Opening balances", "期初余额"),
        "carried_forward" => language.pick("Carried forward", "历史结转"),
        other => other,
    }
}
