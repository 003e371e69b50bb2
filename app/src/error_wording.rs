//! What a refusal or an error's code means to the person at the page.

use daybit_shared::Refusal;

use crate::Language;
use crate::language::say;

impl Language {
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
                let lacking = self.points(i64::from(price).saturating_sub(points));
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
            Refusal::NoPurchasesLeftEver => say!(
                self,
                "You have bought this as often as one person may.",
                "已达到每人兑换上限。"
            ),
            Refusal::NotForGuests => {
                say!(self, "You need an account to buy this.", "登录后才能兑换。")
            }
            Refusal::NoCodesLeft => say!(
                self,
                "The item has too few codes left.",
                "该物品剩余的兑换码不足。"
            ),
            Refusal::NoRoom => say!(
                self,
                "You have no room for this many.",
                "兑换后将超过持有上限。"
            ),
            Refusal::CardsOfNoUse => say!(
                self,
                "No check-in here lets you use a make-up card.",
                "目前没有可以使用补签卡的活动。"
            ),
            Refusal::PauseBackwards => say!(
                self,
                "The last day is before the first.",
                "结束日期早于开始日期。"
            ),
            Refusal::PauseTooFar { last } => say!(
                self,
                "A pause has to end by {last}.",
                "暂停最晚须在 {last} 结束。"
            ),
            Refusal::NoPauseDaysLeft { left, year } => {
                let left = self.days(left);
                say!(
                    self,
                    "You do not have that many pause days: {year} has {left} left.",
                    "可暂停天数不足：{year} 年还剩 {left}。"
                )
            }
            Refusal::TooManyPauses { most } => say!(
                self,
                "You can have at most {most} pauses ahead of you.",
                "最多只能设置 {most} 段暂停。"
            ),
            Refusal::UnknownPause { .. } => {
                say!(self, "That pause is gone already.", "这段暂停已不存在。")
            }
            // Only the server's pages meet these, so the WebAssembly can do without their words.
            #[cfg(feature = "ssr")]
            Refusal::NothingToRepair => say!(
                self,
                "You have no lost streak that can be repaired.",
                "目前没有可修复的连签。"
            ),
            #[cfg(feature = "ssr")]
            Refusal::RepairPriceChanged { price } => {
                self.refusal(Refusal::OfferPriceChanged { price })
            }
            #[cfg(feature = "ssr")]
            Refusal::NoRepairsLeft => say!(
                self,
                "You have no repairs left this month.",
                "本月修复次数已用完。"
            ),
            #[cfg(feature = "ssr")]
            Refusal::CannotAffordRepair { price, points } => {
                let lacking = self.refusal(Refusal::CannotAfford { price, points });
                let points = self.points(points);
                say!(
                    self,
                    "You have {points}. {lacking}",
                    "你现有 {points}，{lacking}"
                )
            }
            #[cfg(feature = "ssr")]
            Refusal::GoalNotOffered { .. } => {
                say!(self, "That goal is no longer on offer.", "该目标已不可选。")
            }
            #[cfg(feature = "ssr")]
            Refusal::TooManyUndos { .. } => say!(
                self,
                "You cannot undo any more today.",
                "今天不能再撤销了。"
            ),
            #[cfg(feature = "ssr")]
            Refusal::NoGoal => say!(self, "This check-in has no goal.", "此活动没有每日目标。"),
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
            "limit_reached" => ("You have reached the limit for that.", "已达到上限。"),
            "offer_closed" => ("This is not on offer today.", "今天不在兑换期内。"),
            "sold_out" => ("Sold out.", "已兑完。"),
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
            "pause_needs_dates" => (
                "Give both the first and the last day.",
                "请填写开始日期和结束日期。",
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
            "invalid_request" => (
                "This page sent a form that the server could not read. Reload it, and try again.",
                "本页提交的内容无法被服务器识别，请刷新后重试。",
            ),
            "too_large" => (
                "That is more text than this form can take.",
                "内容过多，超出了此表单的上限。",
            ),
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
