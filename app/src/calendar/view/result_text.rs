//! The words and the animation that tell the user what came of a click.

use daybit_shared::{Price, RulesEngine};

use crate::calendar::model::{ClickResult, Run};
use crate::language::{Language, say};
use crate::prize_formatter::PrizeFormatter;

impl ClickResult {
    /// The style sheet chooses an animation by this name.
    pub(super) fn celebration(&self) -> Option<&'static str> {
        let is_milestone = self.milestone.is_some();
        self.new
            .then_some(if is_milestone { "milestone" } else { "day" })
    }

    /// `confirmed` is the server's state, without any pending click.
    pub(super) fn text(
        &self,
        formatter: PrizeFormatter<'_>,
        confirmed: &RulesEngine<'_>,
    ) -> String {
        let language = formatter.language;
        if let Some(added) = self.added.filter(|_| !self.new) {
            let added = language.amount(added, confirmed.rules());
            return say!(language, "Added {added}.", "已添加 {added}。");
        }
        if !self.new {
            let date = language.short_date(self.day);
            return say!(
                language,
                "{date} was checked already. Nothing more was earned or charged.",
                "{date}此前已签到，本次没有奖励，也没有扣费。"
            );
        }
        let mut amounts = vec![formatter.change(&self.earned)];
        amounts.extend(self.price.map(|price| price_text(language, price)));
        amounts.retain(|text| !text.is_empty());
        let headline = self.headline(language, confirmed);
        let text = [headline, amounts.join(language.pick(", ", "，"))].concat();
        match confirmed.order_on(self.day) {
            Some(order) if self.day == confirmed.today() => {
                format!("{} · {}", text.trim_end(), language.order_today(order))
            }
            _ => text,
        }
    }

    fn headline(&self, language: Language, confirmed: &RulesEngine<'_>) -> String {
        let streak = confirmed.streak();
        if let Some(length) = self.milestone {
            let milestone = language.milestone(length, streak.unit);
            return say!(language, "{milestone}! ", "达成{milestone}！");
        }
        if let Some(rule) = confirmed.user().history.week_rule() {
            let count = confirmed.count_in(rule.week_of(self.day)).checked;
            let days = language.days_of_goal(count, rule.goal);
            return say!(
                language,
                "Done! That makes {days} in the week. ",
                "签到成功！该周 {days} "
            );
        }
        if let Some(run) = Run::around(confirmed, self.day).filter(|run| !run.is_current) {
            let length = language.days(run.length);
            return say!(
                language,
                "Made up! That makes a run of {length}. ",
                "补签成功！连成 {length} "
            );
        }
        let streak = language.days(streak.current);
        if self.price.is_some() {
            say!(
                language,
                "Made up! Streak: {streak}. ",
                "补签成功！连续 {streak} "
            )
        } else {
            say!(
                language,
                "Checked in! Streak: {streak}. ",
                "签到成功！连续 {streak} "
            )
        }
    }
}

/// Empty if it was free.
fn price_text(language: Language, price: Price) -> String {
    if price.cards > 0 {
        say!(language, "1 make-up card used", "消耗 1 张补签卡")
    } else if price.points > 0 {
        let points = language.points(price.points);
        say!(language, "{points} spent", "消耗 {points}")
    } else {
        String::new()
    }
}
