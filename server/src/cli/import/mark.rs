/// What a value cell says about its day.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Word(bool),
    /// One of Loop Habit Tracker's words.
    Loop(bool),
    Number(f64),
}

impl Mark {
    pub(super) fn of(cell: &str) -> Option<Self> {
        const YES: &str = "yes y true t x ok done checked checked_in made_up complete completed present success \
                           ✓ ✔ ✔️ √ ✅ 是 签到 已签 已签到 补签 已补签 已打卡 成功 完成 已完成";
        const NO: &str = " no n false f missed frozen absent failed skipped - ✗ ✘ × ❌ 否 未签 未签到 漏签 未打卡 失败 未完成";
        let word = cell.to_lowercase().replace(' ', "_");
        let is_among = |words: &str| words.split(' ').any(|known| known == word);
        match word.as_str() {
            "yes_manual" => Some(Self::Loop(true)),
            // Loop fills in YES_AUTO by itself, on the rest days of a weekly habit.
            "yes_auto" | "unknown" | "skip" => Some(Self::Loop(false)),
            _ if is_among(YES) || is_among(NO) => Some(Self::Word(is_among(YES))),
            _ => word
                .replace(',', ".")
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
                .map(Self::Number),
        }
    }

    /// In Loop's numbers, 1 is YES_AUTO, 2 is YES_MANUAL and 3 is SKIP.
    pub(super) fn is_checked(self, is_loop: bool) -> bool {
        match self {
            Self::Word(is_checked) | Self::Loop(is_checked) => is_checked,
            Self::Number(number) => number > 0.0 && !(is_loop && [1.0, 3.0].contains(&number)),
        }
    }
}
