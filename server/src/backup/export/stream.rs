//! Streams an export as JSON. A stream that fails is cut off, so it cannot pass for a complete one.

use std::sync::Arc;

use anyhow::ensure;
use futures_util::stream::{self, BoxStream, StreamExt};
use serde_json::json;

use super::{Export, ExportPage, Exporter};
use crate::backup::user_json::UserJson;

type Json = BoxStream<'static, anyhow::Result<Vec<u8>>>;

/// The state of one user's stream.
struct UserStream {
    exporter: Arc<Exporter>,
    export: Export,
    stage: Stage,
}

enum Stage {
    Start,
    Ledger(UserJson),
    Done,
}

impl Exporter {
    pub(crate) fn user_json(self: &Arc<Self>, export: Export) -> Json {
        let state = UserStream {
            exporter: self.clone(),
            export,
            stage: Stage::Start,
        };
        let chunks = stream::try_unfold(state, async |mut state| {
            let chunk = state.next_chunk().await?;
            Ok(chunk.map(|chunk| (chunk, state)))
        });
        chunks.boxed()
    }

    /// Streams the JSON of a `wire::ExportPage`.
    pub(crate) fn page_json(self: &Arc<Self>, page: ExportPage) -> Json {
        let text = |text: &str| stream::iter([Ok(Vec::from(text))]).boxed();
        let mut chunks = vec![text(r#"{"users":["#)];
        for (index, export) in page.users.into_iter().enumerate() {
            if index > 0 {
                chunks.push(text(","));
            }
            chunks.push(self.user_json(export));
        }
        let left_out = json!(page.left_out);
        let next = json!(page.next);
        chunks.push(text(&format!(r#"],"left_out":{left_out},"next":{next}}}"#)));
        stream::iter(chunks).flatten().boxed()
    }
}

impl UserStream {
    async fn next_chunk(&mut self) -> anyhow::Result<Option<Vec<u8>>> {
        let Export { start, rest } = &mut self.export;
        let sql = &self.exporter.sql;
        let mut chunk = Vec::new();
        match &mut self.stage {
            Stage::Done => return Ok(None),
            Stage::Start => {
                self.stage = Stage::Ledger(UserJson::start(start, &mut chunk)?);
                start.events = Vec::new();
            }
            Stage::Ledger(json) => match rest {
                Some(rest) if !rest.ledger.is_finished() => {
                    for event in sql.read(async |db| rest.ledger.next_part(db).await).await? {
                        json.add_event(&event, &mut chunk)?;
                    }
                    if rest.ledger.is_finished() {
                        let is_whole =
                            sql.read(async |db| rest.is_unchanged(db, &start.user).await);
                        ensure!(
                            is_whole.await?,
                            "some of the user's events were dropped meanwhile"
                        );
                    }
                }
                _ => {
                    json.finish(&mut chunk)?;
                    self.stage = Stage::Done;
                }
            },
        }
        Ok(Some(chunk))
    }
}
