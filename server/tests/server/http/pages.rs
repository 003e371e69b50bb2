//! What pages say over HTTP. app/e2e looks at them in a browser.

use crate::harness::*;

#[tokio::test]
async fn pages_are_private_and_carry_a_strict_policy() {
    let daybit = Daybit::start("embed_origins = ['https://host.example']").await;
    for (path, ancestors) in [
        ("/", "'self' https://host.example"),
        ("/embed", "'self' https://host.example"),
        ("/admin", "'self'"),
    ] {
        let page = Reply::to(daybit.request(&format!("GET {path}")))
            .await
            .is(200)
            .says("test clock");
        let policy = page.header("content-security-policy");
        assert!(policy.starts_with("default-src 'none'"), "{policy}");
        assert!(!policy.contains("unsafe-inline"), "{policy}");
        assert!(
            policy.ends_with(&format!("frame-ancestors {ancestors}")),
            "{policy}"
        );
        assert_eq!(page.header("cache-control"), "private, no-store");
    }
}

#[tokio::test]
async fn the_month_pages_scripts_fit_the_budget_and_are_cached_for_good() {
    let daybit = Daybit::start("").await;
    let page = Reply::to(daybit.request("GET /")).await.text;
    let scripts: Vec<_> = page
        .split('"')
        .filter(|path| path.ends_with(".js") || path.ends_with(".wasm"))
        .collect();
    assert_eq!(scripts.len(), 3, "the bundle is missing: {scripts:?}");

    let mut total = 0;
    for path in scripts {
        let accepting = |encodings| {
            let request = daybit.request(&format!("GET {path}"));
            Reply::to(request.header("accept-encoding", encodings))
        };

        let compressed = accepting("gzip, br").await.is(200);
        assert_eq!(compressed.header("content-encoding"), "br");
        assert_eq!(
            compressed.header("cache-control"),
            "public, max-age=31536000, immutable"
        );
        let length: usize = compressed.header("content-length").parse().unwrap();
        total += length;

        let plain = accepting("br;q=0").await;
        assert_eq!(plain.header("content-encoding"), "");
    }
    assert!(total <= 140_000, "{total} bytes");
}

#[tokio::test]
async fn a_refused_form_leads_to_the_calendar_and_says_why_in_the_visitors_language() {
    let daybit = Daybit::start("").await;
    let token = daybit.user("42").token().await;

    for (accepted, words) in [
        ("fr, zh-TW;q=0.8, en;q=0.5", "日期已变更"),
        ("zh;q=0.1, en-GB", "The day has changed"),
    ] {
        let form = daybit.request("POST /calendar/2026-08").bearer_auth(&token);
        let refused = Reply::to(form.body("check_in=2026-08-06")).await.is(303);
        let page = daybit
            .request(&format!("GET {}", refused.header("location")))
            .bearer_auth(&token)
            .header("cookie", refused.cookie())
            .header("accept-language", accepted);
        Reply::to(page)
            .await
            .says(r#"role="alert""#)
            .says(words)
            .says("data-day");
    }

    let lost = daybit
        .request("GET /calendar/2026-13")
        .header("accept", "text/html")
        .header("accept-language", "zh");
    Reply::to(lost).await.is(404).says("页面不存在");

    let anonymous = daybit.request("POST /calendar/2026-08");
    Reply::to(anonymous.body("check_in=today")).await.is(401);
}

#[tokio::test]
async fn the_language_link_leads_back_to_the_same_page() {
    let daybit = Daybit::start("").await;
    daybit
        .get("/admin/user?lang=en&id=42")
        .await
        .says(r#"href="?id=42&amp;lang=zh-Hans""#);
    Reply::to(daybit.request("POST /admin/sign-in").body("key=wrong"))
        .await
        .says(r#"href="/admin?lang=zh-Hans""#);
}

#[tokio::test]
async fn a_proxys_basic_login_does_not_hide_the_cookie() {
    let daybit = Daybit::start("").await;
    let cookie = format!("daybit={}", daybit.user("42").token().await);
    let request = daybit
        .request("GET /v1/me")
        .basic_auth("a", Some("b"))
        .header("cookie", cookie);
    Reply::to(request).await.has(json!({ "user": "42" }));
}

#[tokio::test]
async fn the_ends_of_the_calendar_have_pages() {
    let daybit = Daybit::start("").await;
    for (date, shown) in [
        ("1970-01", "1970-01-01"),
        ("9999-12", "9999-12-31"),
        ("1970", "1970-12-31"),
        ("9999", "9999-01-01"),
    ] {
        Reply::to(daybit.request(&format!("GET /calendar/{date}")))
            .await
            .is(200)
            .says(&format!(r#"data-day="{shown}""#));
    }
}

#[tokio::test]
async fn a_problems_title_follows_accept_language() {
    let daybit = Daybit::start("").await;
    let stale = json!({ "user": "42", "day": "2026-08-01" });
    for (accepted, title) in [("zh-CN, en;q=0.5", "与当前状态冲突"), ("fr", "Conflict")] {
        let send = |route, body| {
            let request = daybit.request(route).bearer_auth(KEY).json(&body);
            Reply::to(request.header("accept-language", accepted))
        };
        send(
            "POST /v1/users/42/check-ins",
            json!({ "day": stale["day"] }),
        )
        .await
        .refused(409, "day_changed")
        .has(json!({ "title": title }));
        send("POST /v1/check-ins", json!({ "check_ins": [stale] }))
            .await
            .has(json!({ "results": [{ "title": title }] }));
    }
}

#[tokio::test]
async fn the_consoles_search_takes_any_text_as_text() {
    let daybit = Daybit::start("").await;
    for id in ["Ab_1", "ab-1", "xab_1"] {
        daybit.user(id).check_in().await.is(201);
    }
    let name = json!({ "name": "ÉTOILE" });
    daybit.user("ab-1").settings(name).await.is(200);

    let too_long = "a".repeat(300);
    for (query, wanted) in [
        ("%22AB_1%22%09", vec!["Ab_1", "xab_1"]),
        ("%C3%A9toile", vec!["ab-1"]),
        ("%25", vec![]),
        ("a%00b", vec![]),
        ("", vec![]),
        (&too_long, vec![]),
    ] {
        let page = daybit.get(&format!("/admin/user?id={query}")).await.is(200);
        let rows = page.text.split("data-match").skip(1);
        let found: Vec<_> = rows.filter_map(id_in_link).collect();
        assert_eq!(found, wanted, "{query}");
    }
}

fn id_in_link(html: &str) -> Option<&str> {
    let (_before, link) = html.split_once("?id=")?;
    link.split('"').next()
}

#[tokio::test]
async fn the_sites_name_is_text_in_the_header_and_the_manifest() {
    let daybit = Daybit::start(r#"site_name = '<b>"打卡"'"#).await;
    Reply::to(daybit.request("GET /"))
        .await
        .says(r#"<bdi>&lt;b&gt;"打卡"</bdi>"#)
        .says(r#" · &lt;b&gt;"打卡"</title>"#)
        .says(r#"content="&lt;b&gt;&quot;打卡&quot;""#);
    Reply::to(daybit.request("GET /manifest.webmanifest"))
        .await
        .has(json!({ "name": "<b>\"打卡\"", "short_name": "<b>\"打卡\"" }));
}

#[tokio::test]
async fn a_run_is_one_band_that_goes_on_across_months() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.import("2026-06-30..2026-07-02").await.ok();
    user.import("2026-07-10").await.ok();
    user.import("2026-07-30..2026-08-01").await.ok();

    let request = daybit.request("GET /calendar/2026-07");
    let page = Reply::to(request.bearer_auth(user.token().await)).await;
    let after_attribute = page.text.split("data-run=\"").skip(1);
    let places: Vec<_> = after_attribute
        .filter_map(|rest| rest.split('"').next())
        .collect();
    assert_eq!(places, ["middle", "last", "alone", "first", "middle"]);
}
