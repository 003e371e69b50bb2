//! The API reference, in the manual and at `/docs`.

use std::collections::BTreeSet;
use std::fs;

use regex::Regex;

use crate::harness::*;

const MANUAL_PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/reference/api.md");

/// Every value of an attribute, in the order of the page.
fn values_of<'h>(attribute: &str, html: &'h str) -> Vec<&'h str> {
    let pattern = Regex::new(&format!(r#" {attribute}="([^"]*)""#)).unwrap();
    let found = pattern.captures_iter(html);
    found.map(|found| found.get(1).unwrap().as_str()).collect()
}

#[tokio::test]
async fn the_manual_has_what_the_command_prints() {
    let daybit = Daybit::start("").await;
    let printed = daybit.cli(&["openapi", "--markdown"]).await;

    let is_current = fs::read_to_string(MANUAL_PAGE).unwrap() == printed;
    assert!(is_current, "api.md is stale: run ./dev api-reference");
}

#[tokio::test]
async fn the_page_needs_no_credentials_and_has_every_route() {
    let daybit = Daybit::start("").await;
    let page = Reply::to(daybit.request("GET /docs")).await.is(200);

    let policy = page.header("content-security-policy");
    assert!(policy.starts_with("default-src 'none'"), "{policy}");
    for route in include_str!("routes.txt").lines() {
        let mention = if route.contains(" /v1/me") {
            format!("A user calls it as <code>{route}</code>")
        } else {
            format!(">{route}</h3>")
        };
        assert!(page.text.contains(&mention), "outline.toml lacks {route}");
    }
}

#[tokio::test]
async fn every_link_of_the_page_leads_somewhere_under_a_sub_path() {
    let setup = Setup::new("").await;
    let setup = setup.with("PUBLIC_URL", "https://app.example/streaks");
    let daybit = setup.start().await;
    let html = daybit.get("/streaks/docs").await.is(200).text;

    let mut anchors = BTreeSet::new();
    for id in values_of("id", &html) {
        assert!(anchors.insert(id), "two headings are called {id}");
    }
    let links = values_of("href", &html);
    assert!(links.contains(&"#post-v1usersusercheck-ins"));
    for link in links {
        if let Some(anchor) = link.strip_prefix('#') {
            assert!(anchors.contains(anchor), "{link}");
        } else if link.starts_with("/streaks/") {
            daybit.get(link).await.is(200);
        } else {
            daybit.get(&format!("/streaks/{link}")).await.is(200);
        }
    }
}
