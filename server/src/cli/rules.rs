//! `daybit rules`: moves the tracks and the catalog from one server to another, as a TOML file.

use std::path::{Path, PathBuf};

use daybit_shared::TrackId;
use serde::Deserialize;
use serde_json::Value;

use super::client::Client;
use super::import::Mode;
use crate::config::Config;
use crate::rules::{AppliedRules, ApplyRules, ChangedSubject, KeyChange, Keys, RuleSet};

#[derive(clap::Subcommand)]
pub(super) enum Rules {
    /// Write the tracks, items and offers to standard output, as the configuration file spells them
    Export,
    /// Apply the tracks, items and offers of a file. What it leaves out is left alone
    Apply {
        /// What `daybit rules export` wrote, or a configuration file
        file: PathBuf,
        /// Report what would change, and store nothing
        #[arg(long)]
        dry_run: bool,
    },
}

#[derive(Deserialize)]
struct TrackList {
    tracks: Vec<ListedTrack>,
}

#[derive(Deserialize)]
struct ListedTrack {
    id: TrackId,
    keys: Keys,
}

#[derive(Deserialize)]
struct VersionList {
    versions: Vec<Version>,
}

#[derive(Deserialize)]
struct Version {
    keys: Keys,
}

impl Rules {
    pub(super) async fn run(self, client: &Client) -> anyhow::Result<()> {
        match self {
            Self::Export => export(client).await,
            Self::Apply { file, dry_run } => apply(client, &file, dry_run).await,
        }
    }
}

async fn export(client: &Client) -> anyhow::Result<()> {
    let TrackList { tracks } = client.get("tracks").await?;
    // A version has the keys as they were given, without every default.
    let VersionList { mut versions } = client.get("catalog/versions").await?;
    let rules = RuleSet {
        tracks: tracks
            .into_iter()
            .map(|track| (track.id, track.keys))
            .collect(),
        catalog: versions.pop().map(|latest| latest.keys).unwrap_or_default(),
    };
    print!("{}", rules.to_toml()?);
    Ok(())
}

async fn apply(client: &Client, file: &Path, dry_run: bool) -> anyhow::Result<()> {
    let RuleSet { tracks, catalog } = Config::load(file)?.rules.set;
    let request = ApplyRules {
        tracks,
        catalog,
        dry_run: Some(dry_run),
    };
    let applied: AppliedRules = client.post("rules/apply", &request).await?;
    applied.changed.iter().for_each(print_changes);
    if !applied.left_alone.is_empty() {
        println!(
            "not in the file, and left alone: {}",
            applied.left_alone.join(", ")
        );
    }
    let remark = Mode::of_flag(dry_run).remark();
    println!("changed {}{remark}", applied.changed.len());
    Ok(())
}

fn print_changes(changed: &ChangedSubject) {
    let shown = |value: &Value| match value {
        Value::Null => "(left out)".into(),
        value => value.to_string(),
    };
    let remark = if changed.is_new { " (new)" } else { "" };
    println!("{}{remark}", changed.subject);
    for KeyChange { key, from, to } in &changed.changes {
        println!("  {key}: {} -> {}", shown(from), shown(to));
    }
}
