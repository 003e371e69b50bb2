//! Puts the demo's featured user into a family and a class.

use daybit_shared::wire::UserId;
use serde_json::json;

use super::client::Client;
use super::sample_people::{FAMILY, id, is_named, keeps_coming};

const CLASS_SIZE: usize = 24;

pub(super) async fn put(client: &Client, users: u64) -> anyhow::Result<()> {
    let family = FAMILY.into_iter().filter(|number| *number <= users);
    put_group(client, "family", "Family", family.map(id).collect()).await?;
    let pupils = (1..=users).filter(|number| is_named(*number) && keeps_coming(*number));
    let class = pupils.take(CLASS_SIZE).map(id).collect();
    put_group(client, "class", "Evening class", class).await
}

async fn put_group(
    client: &Client,
    group: &str,
    name: &str,
    members: Vec<UserId>,
) -> anyhow::Result<()> {
    let settings = json!({ "name": name, "visible": true });
    client.put(&["groups", group], &settings).await?;
    let route = format!("groups/{group}/members");
    client
        .submit(&route, &[], &json!({ "users": members }))
        .await
}
