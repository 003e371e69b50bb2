//! Readers who follow `next` through the feed, or through the list of users.

use serde_json::Value;

use crate::harness::Api;

/// A place in the feed.
#[derive(Default)]
pub(crate) struct FeedReader {
    cursor: String,
}

impl FeedReader {
    /// `query` is like `type=day.checked&limit=2`.
    pub(crate) async fn page(&mut self, daybit: &Api, query: &str) -> Vec<Value> {
        let path = format!("/v1/events?after={}&{query}", self.cursor);
        let page = daybit.get(&path).await.ok();
        self.cursor = page["next"].as_str().unwrap().into();
        page["events"].as_array().unwrap().clone()
    }

    /// Reads until a page is empty.
    pub(crate) async fn catch_up(&mut self, daybit: &Api, query: &str) -> Vec<Value> {
        let mut events = Vec::new();
        loop {
            let page = self.page(daybit, query).await;
            if page.is_empty() {
                return events;
            }
            events.extend(page);
        }
    }
}

impl Api {
    /// The whole feed, as `query` filters it.
    pub(crate) async fn filtered_events(&self, query: &str) -> Vec<Value> {
        FeedReader::default().catch_up(self, query).await
    }

    /// The states of all the users whom `query` selects.
    pub(crate) async fn listed_users(&self, query: &str) -> Vec<Value> {
        let mut users = Vec::new();
        let mut after = String::new();
        loop {
            let path = format!("/v1/users?after={after}&{query}");
            let page = self.get(&path).await.ok();
            users.extend_from_slice(page["users"].as_array().unwrap());
            match &page["next"] {
                Value::Null => return users,
                next => after = next.as_str().unwrap().into(),
            }
        }
    }
}
