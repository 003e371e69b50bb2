//! The manual's examples do what the text beside them says, and its links lead somewhere.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::harness::*;

const ARCHITECTURE_PAGE: &str = include_str!("../../../docs/architecture.md");
const CONFIGURATION_PAGE: &str = include_str!("../../../docs/reference/configuration.md");
const CLIENTS_PAGE: &str = include_str!("../../../docs/guides/clients.md");
const CAMPAIGNS_PAGE: &str = include_str!("../../../docs/guides/campaigns.md");

fn first_example(page: &str) -> &str {
    let (_, from_example) = page.split_once("```toml\n").unwrap();
    let (example, _) = from_example.split_once("```").unwrap();
    example
}

#[tokio::test]
async fn the_seven_day_ladder_pays_80_on_every_seventh_day() {
    let daybit = Daybit::start(first_example(CONFIGURATION_PAGE)).await;
    let user = daybit.user("42");
    let week = [5, 5, 10, 10, 15, 15, 80];

    // Long enough to pass the default milestones of 7 and 30 days.
    let five_weeks = days("2026-08-07..2026-09-10");
    for (day, points) in five_weeks.iter().zip(week.iter().cycle()) {
        user.daily(day)
            .await
            .has(json!({ "reward": { "points": points } }));
    }

    user.daily("2026-09-12").await;
    user.make_up("2026-09-11").await.has(json!({ "cost": 20 }));
    user.settings(json!({ "zone": "UTC" }))
        .await
        .refused(409, "zone_locked");
}

#[tokio::test]
async fn the_campaign_pays_5_and_10_and_then_coupons() {
    let daybit = Daybit::start(first_example(CAMPAIGNS_PAGE)).await;
    let spring = daybit.user("42").track("spring");

    spring
        .daily("2027-02-01")
        .await
        .has(json!({ "reward": { "points": 5 } }));
    spring
        .daily("2027-02-05")
        .await
        .has(json!({ "reward": { "points": 10 } }));
    spring.daily("2027-02-09..2027-02-10").await.has(json!({
        "state": { "points": 15, "items": { "coupon": 2 } },
    }));
    daybit.noon("2027-02-11").await;
    spring.check_in().await.refused(409, "track_closed");
}

#[test]
fn the_guide_shows_the_examples_that_each_client_tests() {
    for example in [
        include_str!("../../clients/typescript/examples/check-in.ts"),
        include_str!("../../clients/python/examples/check_in.py"),
        include_str!("../../clients/java/CheckIn.java"),
    ] {
        assert!(CLIENTS_PAGE.contains(example), "{example}");
    }
}

#[test]
fn every_relative_link_leads_somewhere() {
    let mut pages = files_under(&repository().join("docs"), "md");
    pages.push(repository().join("README.md"));

    let mut broken = Vec::new();
    for page in &pages {
        for link in links_in(page) {
            let is_relative = !link.contains("://");
            if is_relative && !leads_somewhere(page, &link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "broken links:\n{}", broken.join("\n"));
}

/// The page names types and functions instead of files, so only a rename can make it untrue.
#[test]
fn the_architecture_page_names_only_what_the_code_has() {
    let mut code = String::new();
    for folder in ["shared/src", "app/src", "server/src", "server/import/src"] {
        for file in files_under(&repository().join(folder), "rs") {
            code += &fs::read_to_string(file).unwrap();
        }
    }
    let words: HashSet<_> = code.split(|letter| !is_in_name(letter)).collect();

    let mut unknown = Vec::new();
    for event in Parser::new_ext(ARCHITECTURE_PAGE, Options::ENABLE_TABLES) {
        let Event::Code(quoted) = event else {
            continue;
        };
        for name in quoted.split("::") {
            if name.chars().all(is_in_name) && !words.contains(name) {
                unknown.push(name.to_owned());
            }
        }
    }
    assert!(unknown.is_empty(), "not in the code: {unknown:?}");
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() {
        page.to_path_buf()
    } else {
        page.parent().unwrap().join(file)
    };
    if !target.exists() {
        return false;
    }
    anchor.is_empty() || anchors_in(&target).iter().any(|known| known == anchor)
}

/// The targets of a page's links and pictures.
fn links_in(page: &Path) -> Vec<String> {
    let markdown = fs::read_to_string(page).unwrap();
    let mut links = Vec::new();
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                links.push(dest_url.to_string());
            }
            // A picture that has a size is written as HTML.
            Event::Html(html) | Event::InlineHtml(html) => {
                for from_source in html.split(" src=\"").skip(1) {
                    let (source, _) = from_source.split_once('"').unwrap();
                    links.push(source.to_owned());
                }
            }
            _ => {}
        }
    }
    links
}

/// The anchors that GitHub gives a page's headings.
fn anchors_in(page: &Path) -> Vec<String> {
    let markdown = fs::read_to_string(page).unwrap();
    let mut anchors = Vec::new();
    let mut heading = String::new();
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading.push_str(&text),
            Event::End(TagEnd::Heading(_)) => {
                let mut anchor = heading.to_lowercase().replace(' ', "-");
                anchor.retain(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_'));
                anchors.push(anchor);
            }
            _ => {}
        }
    }
    anchors
}
