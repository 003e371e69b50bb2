//! A user's sign-in link, and the form that withdraws their links.

use daybit_shared::wire::UserId;
use daybit_shared::{Day, GroupId};
use leptos::prelude::*;

use super::toolbar::toolbar;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::{Frame, Layout};

pub struct SignInLinkPage<'a> {
    pub user: &'a UserId,
    pub name: Option<&'a str>,
    /// The user's id as a query, like `?id=42`.
    pub query: String,
    pub link: String,
    /// The link as an `<svg>` element, unless it is too long for that.
    pub qr_code: Option<String>,
    pub expires_on: Day,
    /// Whether the link's address is that of whichever machine opens it.
    pub is_local: bool,
    /// The group that the next invitation starts with.
    pub group: Option<GroupId>,
}

pub fn sign_in_link(frame: Frame<'_>, page: SignInLinkPage<'_>) -> String {
    let language = frame.language();
    let title = language.pick("Sign-in link", "登录链接");
    let user_page = frame.may_open("/admin/user").then(|| {
        let href = frame.url(&format!("/admin/user{}", page.query));
        view! { <a class="button quiet" href=href>{language.pick("Their page", "用户详情")}</a> }
    });
    let mut next_invitation = frame.url("/admin/invite");
    next_invitation.extend(page.group.map(|group| format!("?group={group}")));
    let content = view! {
        {toolbar(frame)}
        <section class="card narrow sign-in-link">
            <h1>{title}<small><bdi>{page.name.unwrap_or(page.user).to_string()}</bdi></small></h1>
            {page.is_local.then(|| local_address_warning(language))}
            {page.qr_code.map(|svg| qr_code(language, svg))}
            <label class="field">
                {language.pick("Have them scan the code, or send them this link", "请对方扫描二维码，或将此链接发给对方")}
                <input readonly data-sign-in-link="" value=page.link/>
            </label>
            <p class="hint">{terms(language, page.expires_on)}</p>
            <p class="paging">
                <a class="button quiet" href=next_invitation>
                    {language.pick("Invite another person", "继续邀请")}
                </a>
                {user_page}
            </p>
            <h2>{language.pick("Withdraw it", "撤回链接")}</h2>
            {withdrawal_form(frame, &page.query, None)}
        </section>
    };
    frame.render(title, Layout::Console, content.into_html())
}

fn qr_code(language: Language, svg: String) -> Html {
    let label = language.pick("The link as a QR code", "链接的二维码");
    view! { <div class="qr-code" role="img" aria-label=label inner_html=svg></div> }.into_html()
}

fn terms(language: Language, expires_on: Day) -> String {
    say!(
        language,
        "Whoever has the link can sign in as this user, on any number of devices. It works until {expires_on}, \
         and they stay signed in until then. Their earlier links go on working.",
        "任何人都可以凭此链接以该用户身份登录，不限设备数量。链接和登录状态有效期至 {expires_on}。此前的链接仍然有效。"
    )
}

fn local_address_warning(language: Language) -> Html {
    let text = language.pick(
        "This link works only on the machine that daybit runs on. For other devices, \
         set DAYBIT_PUBLIC_URL to the address at which they reach it, and restart.",
        "此链接只能在运行 daybit 的机器上使用。如需在其他设备上使用，请将 DAYBIT_PUBLIC_URL 设为对外地址并重启。",
    );
    view! { <p class="banner" data-local-link="">{text}</p> }.into_html()
}

/// `beside` is another control, which goes before the button.
pub(super) fn withdrawal_form(frame: Frame<'_>, query: &str, beside: Option<Html>) -> Html {
    let language = frame.language();
    let warning = language.pick(
        "Withdrawing ends all their links, and signs them out everywhere. Their days stay",
        "撤回后，该用户的所有链接都会失效，并在所有设备上退出登录。签到记录保留",
    );
    view! {
        <form class="fields" method="post" action=frame.url(&format!("/admin/link/withdraw{query}"))>
            <label class="wide">
                <input type="checkbox" name="sure" required/>
                {warning}
            </label>
            {beside}
            <button class="button danger">{language.pick("Withdraw", "撤回")}</button>
        </form>
    }
    .into_html()
}
