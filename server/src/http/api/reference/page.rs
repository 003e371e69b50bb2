//! The reference as a page. It has no script, and loads only a style sheet and an icon.

use pulldown_cmark::{Event, Parser, Tag, TextMergeStream, html::push_html};

use super::{Reference, TITLE, anchor_of};

/// Takes the addresses of the style sheet and of the icon.
pub(in crate::http::api) fn html(reference: &Reference, style: &str, icon: &str) -> String {
    let introduction = to_html(&reference.introduction);
    let contents = to_html(&reference.contents);
    let sections = to_html(&reference.sections);
    format!(
        r##"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>daybit {TITLE}</title>
<link rel="stylesheet" href="{style}">
<link rel="icon" href="{icon}">
</head>
<body>
<header>
<h1>daybit {TITLE}</h1>
{introduction}
<p>This page is made from the server's <a href="openapi.json">OpenAPI document</a>.</p>
</header>
<nav aria-labelledby="contents">
{contents}
</nav>
<main>
{sections}
</main>
<footer><a href="#contents">Contents</a></footer>
</body>
</html>
"##
    )
}

/// Gives each heading the anchor that the Markdown's links expect.
fn to_html(markdown: &str) -> String {
    let mut events = TextMergeStream::new(Parser::new(markdown)).peekable();
    let mut anchored = Vec::new();
    while let Some(mut event) = events.next() {
        if let Event::Start(Tag::Heading { id, .. }) = &mut event
            && let Some(Event::Text(heading)) = events.peek()
        {
            *id = Some(anchor_of(heading).into());
        }
        anchored.push(event);
    }
    let mut html = String::new();
    push_html(&mut html, anchored.into_iter());
    html
}
