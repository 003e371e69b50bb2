//! What a check-in needs of SQL, kept in Redis for a server that starts while SQL is down.

use serde::{Deserialize, Serialize};

use super::{Redis, Target, keys::Keys};
use crate::rules::RuleVersion;
use crate::store::{StoreResult, ids::InstallationId};

#[derive(Serialize, Deserialize)]
pub(crate) struct StartUpCopy {
    installation: String,
    pub(crate) dice_key: Vec<u8>,
    /// Oldest first.
    pub(crate) rules: Vec<RuleVersion>,
}

impl StartUpCopy {
    pub(in crate::store) fn installation(&self) -> InstallationId {
        InstallationId(self.installation.clone())
    }
}

impl Target {
    /// It is only a copy, so one that cannot be read counts as none.
    pub(in crate::store) async fn start_up_copy(
        &self,
        prefix: &str,
    ) -> StoreResult<Option<StartUpCopy>> {
        let key = Keys::new(prefix).start_up_copy();
        let command = redis::cmd("GET").arg(&key).take();
        let json: Option<Vec<u8>> = self.connection().query(&key, &command).await?;
        Ok(json.and_then(|json| serde_json::from_slice(&json).ok()))
    }
}

impl Redis {
    pub(crate) async fn store_start_up_copy(
        &self,
        dice_key: &[u8],
        rules: Vec<RuleVersion>,
    ) -> StoreResult<()> {
        let copy = StartUpCopy {
            installation: self.installation.0.clone(),
            dice_key: dice_key.into(),
            rules,
        };
        let json = serde_json::to_vec(&copy).expect("it is plain JSON");
        let key = self.keys.start_up_copy();
        let get = redis::cmd("GET").arg(&key).take();
        let stored: Option<Vec<u8>> = self.background.query(&key, &get).await?;
        if stored.as_ref() == Some(&json) {
            return Ok(());
        }
        let set = redis::cmd("SET").arg(&key).arg(json).take();
        self.background.query(&key, &set).await
    }
}
