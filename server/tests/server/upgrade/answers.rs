//! What a release answered on its sample.

use serde::Deserialize;
use serde_json::Value;

use super::changelog;
use super::files::Format;
use crate::harness::{Database, json_lines, texts};

pub(crate) struct Answers {
    /// Requests that change nothing.
    pub(crate) reads: Vec<Exchange>,
    /// Requests to send in order, after any other comparison.
    pub(crate) writes: Vec<Exchange>,
    /// The events of `writes`, without their random ids.
    pub(crate) new_events: Vec<Value>,
    /// The events that due alarms bring once the clock is set. They end the feed, without ids.
    pub(crate) notices: Vec<Value>,
    pub(crate) feed: Vec<Value>,
    /// All that `daybit export` printed.
    pub(crate) export: String,
    pub(crate) progress: Progress,
}

/// A request, and its answer without `next`, `basis` or the wording of an error.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Exchange {
    pub(crate) route: String,
    /// A user's token, sent instead of the API key.
    pub(crate) token: Option<String>,
    pub(crate) idempotency_key: Option<String>,
    pub(crate) body: Option<Value>,
    pub(crate) status: u16,
    pub(crate) answer: Value,
}

/// How far the drain, the readers and the webhooks had come when the sample was taken.
#[derive(Deserialize)]
pub(crate) struct Progress {
    /// The id of an event. Those after it in the feed were still in the outbox.
    pub(crate) last_event_in_sql: String,
    pub(crate) cursors: Vec<Cursor>,
    /// The ids of the events that the endpoint has yet to get.
    pub(crate) waiting_webhooks: Vec<String>,
    /// As `/v1/webhooks/failed` lists it.
    pub(crate) set_aside: Value,
}

/// A reader's place in the feed or in a ledger.
#[derive(Deserialize)]
pub(crate) struct Cursor {
    pub(crate) path: String,
    pub(crate) cursor: String,
    /// The id of the last event on the page that gave the cursor.
    pub(crate) last_seen: String,
}

impl Answers {
    pub(crate) fn on(format: Format, database: &Database) -> Self {
        let mut reads: Vec<Exchange> = json_lines(&format.file("reads.jsonl"));
        reads.iter_mut().for_each(changelog::apply_to_answer);
        let mut writes: Vec<Exchange> = json_lines(&format.file("writes.jsonl"));
        writes.iter_mut().for_each(changelog::apply_to_answer);
        Self {
            reads,
            writes,
            new_events: json_lines(&format.file("new_events.jsonl")),
            notices: match format {
                Format::One => Vec::new(),
                Format::Two => json_lines(&format.file("notices.jsonl")),
            },
            feed: json_lines(&format.file_for(database, "feed.jsonl")),
            export: format.file_for(database, "export.jsonl"),
            progress: serde_json::from_str(&format.file_for(database, "progress.json")).unwrap(),
        }
    }

    /// Each user's line of the export. Their export route gave the same, and their ledger route
    /// gave its `events`.
    pub(crate) fn users(&self) -> Vec<Value> {
        let mut lines: Vec<Value> = json_lines(&self.export);
        lines.retain(|line| line.get("user").is_some());
        lines
    }

    pub(crate) fn user_ids(&self) -> Vec<String> {
        texts(&self.users(), "user")
    }

    /// The bodies that arrived, which were those of the feed.
    pub(crate) fn waiting_webhooks(&self) -> Vec<Value> {
        let ids = &self.progress.waiting_webhooks;
        let old = ids.iter().map(|id| &self.feed[index_of(&self.feed, id)]);
        old.chain(&self.notices).cloned().collect()
    }
}

#[track_caller]
pub(super) fn index_of(events: &[Value], id: &str) -> usize {
    let index = events.iter().position(|event| event["id"] == id);
    index.unwrap_or_else(|| panic!("the event {id} is missing"))
}
