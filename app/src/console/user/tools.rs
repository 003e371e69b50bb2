//! The forms with which an operator changes, merges, exports and erases a user.

use leptos::prelude::*;

use super::UserPage;
use super::correction_question::correction_question;
use super::fields::{Fields, refusal};
use crate::console::sign_in_link::withdrawal_form;
use crate::html::{Html, IntoHtml};
use crate::pages::{Cause, Field, FormName, Frame, RefusedForm, Tool};

impl Tool {
    /// The end of its route, and the id of its heading.
    fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Adjust => "adjust",
            Self::Zone => "move",
            Self::Boards => "boards",
            Self::Join => "join",
            Self::Leave => "leave",
            Self::Erase => "erase",
        }
    }
}

pub(super) fn tools(frame: Frame<'_>, page: &UserPage) -> Html {
    let tools = Tools { frame, page };
    let changes = frame.may_post_to("/admin/user/adjust").then(|| {
        view! {
            {tools.correction()}
            {tools.adjustment()}
            {(!page.zones.is_empty()).then(|| tools.zone())}
            {tools.boards()}
        }
    });
    view! {
        <section class="card">
            {changes}
            {tools.sign_in_links()}
            {tools.merge()}
            {tools.export_and_erasure()}
        </section>
    }
    .into_html()
}

struct Tools<'a> {
    frame: Frame<'a>,
    page: &'a UserPage,
}

impl Tools<'_> {
    fn correction(&self) -> Html {
        let language = self.frame.language();
        let fields = self.fields(Tool::Correct);
        let content = view! {
            {fields.day(self.page.state.today)}
            {fields.status()}
            {fields.reason()}
            <button class="button">{language.pick("Correct", "更正")}</button>
            {self.refused(Tool::Correct).and_then(|refused| correction_question(self.frame, refused))}
        };
        let heading = language.pick("Correct a day", "更正某一天");
        self.form(Tool::Correct, heading, content.into_html())
    }

    fn adjustment(&self) -> Html {
        let language = self.frame.language();
        let fields = self.fields(Tool::Adjust);
        let amounts = [Field::Points, Field::Freezes, Field::Cards];
        let content = view! {
            <div class="fields thirds wide">
                {amounts.into_iter().map(|field| fields.amount(field)).collect_view()}
            </div>
            {fields.item(self.frame.formatter(), &self.page.state.items)}
            {fields.reason()}
            <button class="button">{language.pick("Adjust", "调整")}</button>
            {self.repeat_button()}
        };
        let heading = language.pick("Adjust balances", "调整余额");
        self.form(Tool::Adjust, heading, content.into_html())
    }

    /// It comes second, so that Enter never presses it.
    fn repeat_button(&self) -> Option<Html> {
        let refused = self.refused(Tool::Adjust)?;
        if refused.page_error.cause != Some(Cause::AlreadyAdjusted) {
            return None;
        }
        let key = self.page.repeat_key.clone()?;
        let button = view! {
            <button class="button danger" name="key" value=key>
                {self.frame.language().pick("Apply it again", "再执行一次")}
            </button>
        };
        Some(button.into_html())
    }

    fn zone(&self) -> Html {
        let language = self.frame.language();
        let hint = language.pick(
            "This does not count against the user's monthly limit.",
            "此操作不占用该用户每月的修改次数。",
        );
        let content = view! {
            <div class="wide">
                {self.fields(Tool::Zone).zone(&self.page.state.zone, &self.page.zones)}
            </div>
            <p class="hint wide">{hint}</p>
            <button class="button">{language.pick("Move", "更改")}</button>
        };
        let heading = language.pick("Move to another zone", "更改时区");
        self.form(Tool::Zone, heading, content.into_html())
    }

    fn boards(&self) -> Html {
        let language = self.frame.language();
        let is_hidden = self.page.state.hidden_from_boards;
        let now = if is_hidden {
            language.pick(
                "They are kept off every board, whatever their name.",
                "无论使用什么昵称，该用户都不会上榜。",
            )
        } else {
            language.pick("They can be listed.", "该用户可以上榜。")
        };
        let action = if is_hidden {
            language.pick("Let them back on", "恢复上榜")
        } else {
            language.pick("Keep them off", "禁止上榜")
        };
        let content = view! {
            <p class="hint wide">{now}</p>
            <button class="button quiet" name="hidden" value=(!is_hidden).to_string()>
                {action}
            </button>
        };
        self.form(
            Tool::Boards,
            language.pick("Leaderboards", "排行榜"),
            content.into_html(),
        )
    }

    fn sign_in_links(&self) -> Option<Html> {
        const PATH: &str = "/admin/link";
        // A guest's link can erase them.
        let is_allowed = self.frame.may_open(PATH)
            && (!self.page.state.user.is_guest() || self.frame.may_post_to("/admin/user/erase"));
        if !is_allowed || !self.page.is_stored {
            return None;
        }
        let language = self.frame.language();
        let query = &self.page.query;
        let new_link = view! {
            <a class="button quiet" href=self.frame.url(&format!("{PATH}{query}"))>
                {language.pick("Make a new link", "生成新链接")}
            </a>
        };
        let section = view! {
            <h2>{language.pick("Sign-in links", "登录链接")}</h2>
            {withdrawal_form(self.frame, query, Some(new_link.into_html()))}
        };
        Some(section.into_html())
    }

    /// It changes nothing yet, and leads to a page that shows both users.
    fn merge(&self) -> Option<Html> {
        const PATH: &str = "/admin/user/merge";
        let user = &self.page.state.user;
        if !self.frame.may_open(PATH) || !self.page.is_stored || user.is_guest() {
            return None;
        }
        let language = self.frame.language();
        let refused = self.frame.refused(FormName::Merge);
        let form = view! {
            <h2 id="merge">{language.pick("Merge another user into this one", "将其他用户合并到此用户")}</h2>
            <form class="fields" action=self.frame.url(PATH) aria-labelledby="merge">
                {refused.map(|refused| refusal(language, refused))}
                <input type="hidden" name="id" value=user.to_string()/>
                {Fields { language, refused }.other_user()}
                <button class="button quiet">{language.pick("Compare", "对比")}</button>
            </form>
        };
        Some(form.into_html())
    }

    fn export_and_erasure(&self) -> Html {
        let language = self.frame.language();
        let may_erase = self.frame.may_post_to("/admin/user/erase");
        let confirmation = view! {
            <label class="wide">
                <input type="checkbox" name="sure" required/>
                {language.pick("Erasing cannot be undone", "删除后无法恢复")}
            </label>
        };
        let erase =
            view! { <button class="button danger">{language.pick("Erase", "删除")}</button> };
        let content = view! {
            {may_erase.then_some(confirmation)}
            <a class="button quiet" href=self.url("export")>
                {language.pick("Export", "导出")}
            </a>
            {may_erase.then_some(erase)}
        };
        self.form(
            Tool::Erase,
            language.pick("Their data", "用户数据"),
            content.into_html(),
        )
    }

    fn form(&self, tool: Tool, heading: &'static str, content: Html) -> Html {
        let name = tool.name();
        let is_error = |refused: &&RefusedForm| {
            !matches!(refused.page_error.cause, Some(Cause::Unconfirmed(_)))
        };
        let refused = self.refused(tool).filter(is_error);
        view! {
            <h2 id=name>{heading}</h2>
            <form class="fields" method="post" action=self.url(name) aria-labelledby=name>
                {refused.map(|refused| refusal(self.frame.language(), refused))}
                {content}
            </form>
        }
        .into_html()
    }

    fn url(&self, action: &str) -> String {
        self.page.action(self.frame, action)
    }

    fn fields(&self, tool: Tool) -> Fields<'_> {
        Fields {
            language: self.frame.language(),
            refused: self.refused(tool),
        }
    }

    fn refused(&self, tool: Tool) -> Option<&RefusedForm> {
        self.frame.refused(FormName::Tool(tool))
    }
}
