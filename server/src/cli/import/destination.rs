//! A running server, as the place that an import's days go to.

use daybit_shared::wire::{Import, ImportReport, StatesRequest, UserId};
use serde::{Deserialize, de::IgnoredAny};

use crate::cli::client::Client;
use crate::imports::{Destination, UserSettings};

/// The most that `POST /v1/states` takes.
const USERS_PER_REQUEST: usize = 1000;

#[derive(Deserialize)]
struct States {
    states: Vec<State>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum State {
    Settings(UserSettings),
    Problem(IgnoredAny),
}

impl Destination for Client {
    async fn settings(&self, users: &[UserId]) -> anyhow::Result<Vec<UserSettings>> {
        let mut all = Vec::new();
        for users in users.chunks(USERS_PER_REQUEST) {
            let request = StatesRequest {
                users: users.to_vec(),
                month: None,
                track: None,
            };
            let found: States = self.post("states", &request).await?;
            for state in found.states {
                if let State::Settings(settings) = state {
                    all.push(settings);
                }
            }
        }
        Ok(all)
    }

    async fn import(&self, import: &Import) -> anyhow::Result<ImportReport> {
        self.post("import", import).await
    }
}
