//! Wording that several pages share: dates, amounts, and statuses.

use daybit_shared::{
    BlankReason, Day, DayRange, Excuse, Month, Phase, RewardRule, Rules, Status, StreakUnit,
    Weekday,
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

    #[cfg(feature = "ssr")]
    pub(crate) fn date(self, day: Day) -> String {
        let date = self.short_date(day);
        let year = day.month().year();
        say!(self, "{date}, {year}", "{year}年{date}")
    }

    pub(crate) fn range(self, days: DayRange) -> String {
        let from = self.short_date(days.from);
        if days.from == days.to {
            return from;
        }
        let to = self.short_date(days.to);
        say!(self, "{from} to {to}", "{from}至{to}")
    }

    /// Names each unbroken stretch of the days, which must be in order.
    #[cfg(feature = "ssr")]
    pub(crate) fn list_of_days(self, days: &[Day]) -> String {
        let stretches = DayRange::stretches(days).map(|days| self.range(days));
        Vec::from_iter(stretches).join(self.pick(", ", "、"))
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
        if count > goal {
            let days = self.days(count);
            return say!(self, "{days} (goal: {goal})", "{days}（目标 {goal} 天）");
        }
        let goal = self.days(goal);
        say!(self, "{count} of {goal}", "{count} / {goal}")
    }

    /// A check-in's place among those of its day.
    pub(crate) fn order(self, order: u32) -> String {
        let suffix = match (order % 10, order % 100) {
            (_, 11..=13) => "th",
            (1, _) => "st",
            (2, _) => "nd",
            (3, _) => "rd",
            _ => "th",
        };
        say!(self, "{order}{suffix}", "第 {order} 位签到")
    }

    pub(crate) fn order_today(self, order: u32) -> String {
        let order = self.order(order);
        say!(self, "{order} today", "今天{order}")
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

    /// An amount towards the track's goal, with its unit if that has one.
    pub(crate) fn amount(self, number: impl Into<i64>, rules: &Rules) -> String {
        let number = number.into();
        match self.goal_unit(rules) {
            Some(unit) => format!("{number} {unit}"),
            None => number.to_string(),
        }
    }

    pub(crate) fn goal_unit(self, rules: &Rules) -> Option<&str> {
        let unit = rules.goal_unit.as_ref()?;
        Some(self.pick(&unit.en, &unit.zh))
    }

    /// Names what a user may choose in the track.
    pub(crate) fn preferences_title(self, rules: &Rules) -> &'static str {
        match (rules.goals.is_empty(), rules.notices.remind_at) {
            (true, _) => self.pick("Your reminder", "我的提醒"),
            (false, None) => self.pick("Your goal", "我的目标"),
            (false, Some(_)) => self.pick("Goal and reminder", "目标与提醒"),
        }
    }

    pub(crate) fn track(self, rules: &Rules) -> String {
        match &rules.title {
            Some(title) => self.pick(&title.en, &title.zh).clone(),
            None if rules.track.is_default() => self.pick("Daily check-in", "每日签到").into(),
            None => rules.track.to_string(),
        }
    }

    /// When the track starts, how long it still runs, or when it ended. `None` while it runs with no
    /// end.
    pub(crate) fn phase(self, rules: &Rules, today: Day) -> Option<String> {
        Some(match rules.phase(today) {
            Phase::ToCome { starts } => {
                let date = self.short_date(starts);
                say!(self, "Starts on {date}", "{date}开始")
            }
            Phase::Ended { ends } => {
                let date = self.short_date(ends);
                say!(self, "Ended on {date}", "已于{date}结束")
            }
            Phase::Running if rules.ends? == today => say!(self, "Last day", "最后一天"),
            Phase::Running => {
                let days = self.days(rules.ends?.days_since(today) + 1);
                say!(self, "{days} left", "还剩 {days}")
            }
        })
    }

    /// What a rule pays for. `count` is the number that its prize is listed under.
    pub(crate) fn reward_rule(self, rule: RewardRule, count: u32, unit: StreakUnit) -> String {
        let days = self.days(count);
        match rule {
            RewardRule::Daily => say!(self, "For the day", "每日签到"),
            RewardRule::Milestones => {
                let milestone = self.milestone(count, unit);
                say!(self, "{milestone}", "{milestone}里程碑")
            }
            RewardRule::Every | RewardRule::EarnEvery => {
                let length = self.length(count, unit);
                say!(self, "Every {length} of a streak", "每连签 {length}")
            }
            RewardRule::Monthly => say!(self, "{days} in the month", "当月签到 {days}"),
            RewardRule::Boosts => say!(self, "Boost", "积分加成"),
            RewardRule::Shop => say!(self, "Shop", "兑换"),
            RewardRule::Totals => say!(self, "{days} in all", "累计签到 {days}"),
        }
    }

    /// Empty for a prize that is still ahead.
    pub(crate) fn prize_state(self, is_reached: bool, is_paid: bool) -> &'static str {
        match (is_reached, is_paid) {
            (false, _) => "",
            (true, true) => self.pick("Done", "已完成"),
            (true, false) => self.pick("Skipped", "未发放"),
        }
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
            BlankReason::OutsideDates => self.pick("Not running", "不在活动期内"),
            BlankReason::Forgotten => self.pick("No longer kept", "记录已不再保留"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_order_has_its_english_suffix() {
        for text in "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 111th 128th".split(' ') {
            let order = text[..text.len() - 2].parse().unwrap();
            assert_eq!(Language::English.order(order), text);
        }
    }
}
