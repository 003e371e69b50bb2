//! The questions before a member leaves a group, or is removed from it.

use daybit_shared::wire::{FellowMember, OwnGroup};
use leptos::prelude::*;

use super::path;
use crate::html::IntoHtml;
use crate::pages::{Frame, Layout};

struct Question {
    title: &'static str,
    /// The name of the group or of the member.
    subject: String,
    effect: &'static str,
    action: String,
    confirm: &'static str,
}

pub fn ask_before_leaving(frame: Frame<'_>, group: &OwnGroup, is_owner: bool) -> String {
    let language = frame.language();
    let effect = match (group.size, is_owner) {
        (1, _) => language.pick(
            "You are its only member, so the group will end. You keep your days and points.",
            "你是唯一的成员，退出后小组将解散。你的签到记录和积分不受影响。",
        ),
        (_, true) => language.pick(
            "The member who has been in it longest will become its owner, and the link is \
             withdrawn. You keep your days and points.",
            "加入最早的成员将成为组长，邀请链接会被撤回。你的签到记录和积分不受影响。",
        ),
        (_, false) => language.pick(
            "You and the others will no longer see each other here. You keep your days and points, \
             and you will need a link to come back.",
            "你和其他成员将不再能在这里看到彼此。你的签到记录和积分不受影响，重新加入需要邀请链接。",
        ),
    };
    let question = Question {
        title: language.pick("Leave this group?", "退出这个小组？"),
        subject: language.group(group.name.as_deref()),
        effect,
        action: frame.action(&path(group, "/leave")),
        confirm: language.pick("Leave", "退出"),
    };
    ask(frame, group, question)
}

pub fn ask_before_removing(frame: Frame<'_>, group: &OwnGroup, member: &FellowMember) -> String {
    let language = frame.language();
    let action = frame.action(&path(group, "/remove"));
    let question = Question {
        title: language.pick("Remove this member?", "移除这位成员？"),
        subject: language.member(member),
        effect: language.pick(
            "They keep their days and points. The group's link is withdrawn too, so that they \
             cannot come back with it. You can make a new one.",
            "对方的签到记录和积分不受影响。邀请链接也会被撤回，以免对方再次加入。你可以生成新链接。",
        ),
        action: format!("{action}&member={}", member.member),
        confirm: language.pick("Remove", "移除"),
    };
    ask(frame, group, question)
}

fn ask(frame: Frame<'_>, group: &OwnGroup, question: Question) -> String {
    let content = view! {
        <section class="card narrow">
            <h1>{question.title}</h1>
            <p class="mine"><b><bdi>{question.subject}</bdi></b></p>
            <p>{question.effect}</p>
            <form class="answers" method="post" action=question.action>
                <button class="button danger">{question.confirm}</button>
                <a class="button quiet" href=frame.track_url(&path(group, ""))>
                    {frame.language().pick("Cancel", "取消")}
                </a>
            </form>
        </section>
    };
    frame.render(question.title, Layout::Alone, content.into_html())
}
