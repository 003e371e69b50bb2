//! Wording that several pages share: dates, amounts, statuses and errors.

use daybit_shared::{
    BlankReason, Day, DayRange, Excuse, Month, Refusal, Rules, Status, StreakUnit, Weekday,
};

use crate::language::{Language, say};

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

const WEEKDAYS: [(&str, &str); 7] = [
    ("Monday", "星期一"),
    ("Tuesday", "星期二"),
    ("Wednesday", "星期三"),
    ("Thursday", "星期四"),
    ("Friday", "星期五"),
    ("Saturday", "星期六"),
    ("Sunday", "星期日"),
];

impl Language {
    pub(crate) fn month_name(self, month: Month) -> String {
        let number = month.number();
        let name = MONTHS[number as usize - 1];
        say!(self, "{name}", "{number}月")
    }

    pub(crate) fn month(self, month: Month) -> String {
        let name = self.month_name(month);
        let year = month.year();
        say!(self, "{name} {year}", "{year}年{name}")
    }

    pub(crate) fn short_date(self, day: Day) -> String {
        let name = self.month_name(day.month());
        let number = day.number();
        say!(self, "{name} {number}", "{name}{number}日")
    }

    pub(crate) fn range(self, days: DayRange) -> String {
        let from = self.short_date(days.from);
        if days.from == days.to {
            return from;
        }
        let to = self.short_date(days.to);
        say!(self, "{from} to {to}", "{from}至{to}")
    }

    pub(crate) fn weekday(self, weekday: Weekday) -> &'static str {
        let (english, chinese) = WEEKDAYS[weekday.index() as usize];
        self.pick(english, chinese)
    }

    pub(crate) fn short_weekday(self, weekday: Weekday) -> &'static str {
        let name = self.weekday(weekday);
        name.strip_prefix("星期").unwrap_or_else(|| &name[..2])
    }

    /// `noun` is English, singular and regular. `unit` is Chinese, with its measure word.
    pub(crate) fn count(self, number: impl Into<i64>, noun: &str, unit: &str) -> String {
        let number = number.into();
        let plural = if number.abs() == 1 { "" } else { "s" };
        say!(self, "{number} {noun}{plural}", "{number} {unit}")
    }

    pub(crate) fn days(self, number: impl Into<i64>) -> String {
        self.count(number, "day", "天")
    }

    /// The length of a streak.
    pub(crate) fn length(self, number: impl Into<i64>, unit: StreakUnit) -> String {
        match unit {
            StreakUnit::Day => self.days(number),
            StreakUnit::Week => self.count(number, "week", "周"),
        }
    }

    pub(crate) fn milestone(self, length: u32, unit: StreakUnit) -> String {
        match unit {
            StreakUnit::Day => say!(self, "{length}-day milestone", "连签 {length} 天"),
            StreakUnit::Week => say!(self, "{length}-week milestone", "连续达标 {length} 周"),
        }
    }

    /// A week's checked days, against its goal.
    pub(crate) fn days_of_goal(self, count: u32, goal: u32) -> String {
        let goal = self.days(goal);
        say!(self, "{count} of {goal}", "{count} / {goal}")
    }

    pub(crate) fn points(self, number: impl Into<i64>) -> String {
        self.count(number, "point", "积分")
    }

    pub(crate) fn freezes(self, number: i64) -> String {
        self.count(number, "freeze", "张保护卡")
    }

    pub(crate) fn cards(self, number: i64) -> String {
        self.count(number, "card", "张补签卡")
    }

    pub(crate) fn track(self, rules: &Rules) -> String {
        match &rules.title {
            Some(title) => self.pick(&title.en, &title.zh).clone(),
            None if rules.track.is_default() => self.pick("Daily check-in", "每日签到").into(),
            None => rules.track.to_string(),
        }
    }

    /// How long the track still runs, today included. `None` unless it is running and has an end.
    pub(crate) fn days_left(self, rules: &Rules, today: Day) -> Option<String> {
        let ends = rules.ends.filter(|_| rules.runs_on(today))?;
        if ends == today {
            return Some(say!(self, "Last day", "最后一天"));
        }
        let days = self.days(ends.days_since(today) + 1);
        Some(say!(self, "{days} left", "还剩 {days}"))
    }

    pub(crate) fn status(self, status: Status) -> &'static str {
        match status {
            Status::Checked => self.pick("Checked in", "已签到"),
            Status::MadeUp => self.pick("Made up", "已补签"),
            Status::Frozen => self.pick("Frozen", "已保护"),
            Status::Excused => self.pick("Excused", "免签"),
            Status::Missed => self.pick("Missed", "漏签"),
            Status::Open => self.pick("Today, not checked in yet", "今天，尚未签到"),
            Status::Future => self.pick("Still to come", "未到"),
        }
    }

    pub(crate) fn excuse(self, excuse: Excuse) -> &'static str {
        match excuse {
            Excuse::RestDay => self.pick("Rest day", "休息日"),
            Excuse::Pause => self.pick("Paused", "已暂停"),
            Excuse::DayOff => self.pick("Day off for everyone", "全员免签"),
        }
    }

    pub(crate) fn blank(self, blank: BlankReason) -> &'static str {
        match blank {
            BlankReason::BeforeFirstDay => self.pick("Before your first day", "开始签到之前"),
            BlankReason::Forgotten => self.pick("No longer kept", "记录已不再保留"),
        }
    }

    /// Like [`Self::problem`], but with the refusal's numbers, such as the missing points.
    pub(crate) fn refusal(self, refusal: Refusal) -> String {
        match refusal {
            Refusal::NotEnoughPoints { cost, points } => {
                let cost = self.points(cost);
                say!(
                    self,
                    "You do not have enough points: a make-up costs {cost}, and you have {points}.",
                    "积分不足：补签需要 {cost}，你现有 {points} 积分。"
                )
            }
            Refusal::CannotAfford { price, points } => {
                let lacking = self.points(i64::from(price) - points);
                say!(self, "You are {lacking} short.", "还差 {lacking}。")
            }
            Refusal::OfferPriceChanged { price } => {
                let price = self.points(price);
                say!(self, "The price is now {price}.", "价格已变为 {price}。")
            }
            Refusal::NoPurchasesLeft => say!(
                self,
                "You can buy this again next month.",
                "下个月可再次兑换。"
            ),
            Refusal::NoRoom => say!(
                self,
                "You have no room for this many.",
                "兑换后将超过持有上限。"
            ),
            _ => self.problem(refusal.code()).into(),
        }
    }

    /// What a problem's `code` means to the person at the calendar.
    pub(crate) fn problem(self, code: &str) -> &'static str {
        let (english, chinese) = match code {
            Refusal::DAY_CHANGED => (
                "The day has changed. Please check in again.",
                "日期已变更，请重新签到。",
            ),
            "track_closed" => ("This check-in is not running today.", "今天不在活动期内。"),
            "unknown_track" => ("There is no such check-in.", "没有这个签到活动。"),
            "day_not_past" => ("Only a past day can be made up.", "只能补签过去的日期。"),
            "day_in_future" => ("That day has not come yet.", "这一天还没有到。"),
            "outside_window" | "day_forgotten" => {
                ("That day is too long ago.", "这一天已超出期限。")
            }
            Refusal::NO_MAKE_UPS_LEFT => (
                "You have no make-ups left this month.",
                "本月补签次数已用完。",
            ),
            Refusal::NOT_ENOUGH_POINTS => (
                "You do not have enough points for a make-up.",
                "积分不足，无法补签。",
            ),
            "price_changed" => (
                "The price has changed, and nothing was charged. Pick the day to see the new one.",
                "补签价格已变化，未扣除任何费用。请重新点击该日期查看。",
            ),
            "not_enough_balance" => ("That would leave a balance below zero.", "余额不能低于零。"),
            "pause_in_past" => (
                "A pause cannot start in the past.",
                "暂停不能从过去的日期开始。",
            ),
            "pause_overlaps" => (
                "Some of those days are paused already.",
                "其中部分日期已经暂停。",
            ),
            "no_pause_days_left" => (
                "You do not have that many pause days left in that year.",
                "该年剩余的可暂停天数不足。",
            ),
            "pause_backwards" => (
                "The last day is before the first.",
                "结束日期早于开始日期。",
            ),
            "zone_locked" => (
                "The time zone is the same for everyone here.",
                "本站统一使用同一时区。",
            ),
            "too_many_changes" => (
                "You cannot change your time zone again this month.",
                "本月修改时区的次数已用完。",
            ),
            "unknown_zone" => ("That time zone is not known.", "无法识别该时区。"),
            "unauthorized" => (
                "You are not signed in, or your link has expired.",
                "尚未登录，或链接已过期。",
            ),
            "user_changed" => (
                "This browser has signed in as someone else since the page was opened. \
                 Nothing was saved.",
                "页面打开后，此浏览器已改用其他身份登录。操作未保存。",
            ),
            "forbidden" => ("That cannot be done from here.", "无法在此进行该操作。"),
            "not_found" => ("There is no such page.", "页面不存在。"),
            "rate_limited" => (
                "Too many requests. Please wait a moment.",
                "操作过于频繁，请稍后再试。",
            ),
            "invalid_request" | "too_large" => ("That input cannot be used.", "输入的内容有误。"),
            "offline" => ("You are offline.", "网络已断开。"),
            "unreachable" => ("The server cannot be reached.", "无法连接服务器。"),
            _ => (
                "The service is unavailable. Please try again shortly.",
                "服务暂时不可用，请稍后重试。",
            ),
        };
        self.pick(english, chinese)
    }
}
