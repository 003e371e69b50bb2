use daybit_shared::Reward;

use crate::Language;

/// Like `+60 points, +1 freeze`. Empty if there is nothing.
pub(super) fn reward_text(language: Language, reward: &Reward) -> String {
    let mut parts = Vec::new();
    if reward.points > 0 {
        parts.push(format!("+{}", language.points(reward.points)));
    }
    if reward.freezes > 0 {
        parts.push(format!("+{}", language.freezes(reward.freezes)));
    }
    parts.join(language.pick(", ", "，"))
}
