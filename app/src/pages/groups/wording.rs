//! What the pages call a group and its members.

use daybit_shared::wire::{FellowMember, OwnGroup};

use crate::language::{Language, say};

/// More senders than this are counted, and not named.
const MOST_SENDERS_NAMED: usize = 3;

impl Language {
    pub(in crate::pages) fn group(self, name: Option<&str>) -> String {
        name.unwrap_or(self.pick("A group", "未命名小组")).into()
    }

    pub(in crate::pages) fn unnamed_member(self) -> &'static str {
        self.pick("A member", "一位成员")
    }

    pub(super) fn member(self, member: &FellowMember) -> String {
        let name = member.name.as_deref();
        name.unwrap_or(self.unnamed_member()).into()
    }

    pub(super) fn members(self, count: u64) -> String {
        self.count(count.cast_signed(), "member", "位成员")
    }

    /// How many have checked in today. `None` if the group is too large to list.
    pub(super) fn turnout(self, group: &OwnGroup) -> Option<String> {
        let listed = group.members.len();
        let checked = group.members.iter().filter(|member| member.checked_today);
        let checked = checked.count();
        (listed > 0).then(|| say!(self, "{checked} of {listed}", "{checked} / {listed}"))
    }

    /// `None` if nobody in the group has nudged the viewer today.
    pub(super) fn nudges_received(self, group: &OwnGroup) -> Option<String> {
        let senders = Vec::from_iter(group.members.iter().filter(|member| member.nudged_me));
        // A name that is written from right to left must not reorder the sentence.
        let isolated = |member: &&FellowMember| format!("\u{2068}{}\u{2069}", self.member(member));
        let who = match senders.len() {
            0 => return None,
            1..=MOST_SENDERS_NAMED => {
                Vec::from_iter(senders.iter().map(isolated)).join(self.pick(", ", "、"))
            }
            many => self.members(many as u64),
        };
        Some(say!(
            self,
            "{who} nudged you today.",
            "{who} 今天提醒你签到。"
        ))
    }
}
