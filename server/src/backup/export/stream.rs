//! Exports as streams of JSON. A stream that fails is cut off, so it cannot pass for a whole one.

use std::sync::Arc;

use anyhow::ensure;
use futures_util::stream::{self, BoxStream, StreamExt};
use serde_json::json;

use super::{Export, ExportPage, Exporter};
use crate::backup::user_json::UserJson;

type Json = BoxStream<'static, anyhow::Result<Vec<u8>>>;

/// One user on their way out.
struct Sending {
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
        let sending = Sending {
            exporter: self.clone(),
            export,
            stage: Stage::Start,
        };
        let pieces = stream::try_unfold(sending, async |mut sending| {
            let piece = sending.next_piece().await?;
            Ok(piece.map(|piece| (piece, sending)))
        });
        pieces.boxed()
    }

    /// The JSON of `wire::ExportPage`.
    pub(crate) fn page_json(self: &Arc<Self>, page: ExportPage) -> Json {
        let text = |text: &str| stream::iter([Ok(Vec::from(text))]).boxed();
        let mut pieces = vec![text(r#"{"users":["#)];
        for (index, export) in page.users.into_iter().enumerate() {
            if index > 0 {
                pieces.push(text(","));
            }
            pieces.push(self.user_json(export));
        }
        let left_out = json!(page.left_out);
        let next = json!(page.next);
        pieces.push(text(&format!(r#"],"left_out":{left_out},"next":{next}}}"#)));
        stream::iter(pieces).flatten().boxed()
    }
}

impl Sending {
    async fn next_piece(&mut self) -> anyhow::Result<Option<Vec<u8>>> {
        let Export { start, rest } = &mut self.export;
        let sql = &self.exporter.sql;
        let mut piece = Vec::new();
        match &mut self.stage {
            Stage::Done => return Ok(None),
            Stage::Start => {
                self.stage = Stage::Ledger(UserJson::start(start, &mut piece)?);
                start.events = Vec::new();
            }
            Stage::Ledger(json) => match rest {
                Some(rest) if !rest.ledger.is_finished() => {
                    for event in sql.read(async |db| rest.ledger.next_part(db).await).await? {
                        json.add_event(&event, &mut piece)?;
                    }
                    if rest.ledger.is_finished() {
                        let is_whole =
                            sql.read(async |db| rest.still_stands(db, &start.user).await);
                        ensure!(
                            is_whole.await?,
                            "some of the user's events were dropped meanwhile"
                        );
                    }
                }
                _ => {
                    json.finish(&mut piece)?;
                    self.stage = Stage::Done;
                }
            },
        }
        Ok(Some(piece))
    }
}
