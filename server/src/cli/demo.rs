//! Generated users, who live a year under the server's own rules and are then sent as a restore.

use anyhow::ensure;
use chrono::{DateTime, Utc};
use daybit_shared::wire::{Event, Restore, RestoreReport, UserExport, UserId};
use daybit_shared::{Amounts, Day, Rules, Turn, User};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde::Deserialize;

use super::client::{Client, progress};

const COLOURS: [&str; 8] = [
    "Amber", "Indigo", "Jade", "Coral", "Silver", "Violet", "Ochre", "Teal",
];
const ANIMALS: [&str; 8] = [
    "Heron", "Otter", "Lynx", "Crane", "Panda", "Finch", "Gecko", "Ibex",
];
const USERS_PER_REQUEST: usize = 50;

#[derive(clap::Args)]
pub(super) struct Demo {
    #[arg(long, default_value_t = 3000)]
    users: u64,
}

#[derive(Deserialize)]
struct Count {
    users: u64,
}

#[derive(Deserialize)]
struct FirstUser {
    today: Day,
    now: DateTime<Utc>,
    last_checked: Option<Day>,
}

fn id(number: u64) -> UserId {
    format!("demo-{number}")
        .parse()
        .expect("it is short and plain")
}

impl Demo {
    pub(super) async fn run(self, client: &Client) -> anyhow::Result<()> {
        let (stored, first): (Count, FirstUser) =
            (client.get("operations").await?, client.user(&id(1)).await?);
        if first.last_checked.is_none() {
            ensure!(
                stored.users == 0,
                "this server has users already, so nothing was generated"
            );
            let (rules, bar) = (
                client.get("rules").await?,
                progress("generating users", Some(self.users)),
            );
            // The first user comes last, so that an interrupted run is not taken for a finished one.
            for numbers in Vec::from_iter((1..=self.users).rev()).chunks(USERS_PER_REQUEST) {
                let users = numbers
                    .iter()
                    .map(|number| live_a_year(*number, &rules, &first))
                    .collect();
                client
                    .post::<RestoreReport>(
                        "restore",
                        &Restore {
                            users,
                            dry_run: None,
                        },
                    )
                    .await?;
                bar.inc(numbers.len() as u64);
            }
        }
        println!(
            "One user's calendar: {}",
            client.token(&id(1), Some(7 * 86_400)).await?.url
        );
        println!("The console:         {}", client.url(&["admin"])?);
        Ok(())
    }
}

fn live_a_year(
    number: u64,
    rules: &Rules,
    &FirstUser { today, now, .. }: &FirstUser,
) -> UserExport {
    let (mut dice, mut user, mut events) =
        (StdRng::seed_from_u64(number), User::default(), Vec::new());
    // The first user is the one on show: a regular, with a gap to make up and today still open.
    let (days, loyalty) = if number == 1 {
        (364, 0.96)
    } else {
        (
            dice.random_range(0..365),
            1.0 - dice.random::<f64>().powi(2) * 0.6,
        )
    };
    let mut came = true;
    let last_day = if number % 4 >= 2 {
        today.plus(dice.random_range(0..120) - days).min(today)
    } else {
        today
    };
    for day in today.plus(-days).through(last_day) {
        let weekend = if day.weekday() >= 5 { 1.6 } else { 1.0 };
        came = match today.days_since(day) {
            ago @ 0..20 if number == 1 => ![0, 7].contains(&ago),
            _ if came => dice.random_bool(1.0 - (1.0 - loyalty) * weekend),
            _ => dice.random_bool(loyalty * loyalty * 0.45),
        } || today.days_since(day) == days;
        if !came {
            continue;
        }
        let mut turn = Turn::begin(user, rules, &day, Some(&rules.zone));
        if dice.random_bool(0.3) && (number != 1 || today.days_since(day) > 20) {
            turn.make_up(day.plus(-1)).ok();
        }
        turn.check_in(None).ok();
        let seconds = i64::from(day.index()) * 86_400 + dice.random_range(6 * 3600..22 * 3600);
        let at = DateTime::from_timestamp_secs(seconds)
            .unwrap_or_default()
            .min(now);
        for change in turn.changes() {
            events.push(Event::new(
                format!("demo_{number}_{}", events.len()),
                &id(number),
                change,
                at,
            ));
        }
        user = turn.into_user();
    }
    let name = format!(
        "{} {} {number}",
        COLOURS[dice.random_range(0..8)],
        ANIMALS[dice.random_range(0..8)]
    );
    user.account.settings.name = (number % 3 == 1).then_some(name);
    UserExport::new(id(number), user, events, Amounts::default())
}
