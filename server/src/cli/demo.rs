//! `daybit demo`: simulates a year of generated users under the server's own rules, and sends them
//! to it as a restore.

use std::cell::RefCell;

use anyhow::ensure;
use chrono::{DateTime, Utc};
use daybit_shared::wire::{ImportReport, Restore, RestoreReport};
use daybit_shared::{Catalog, Day, Dice, PointRange, Roll, Rules, Stock, StockDispenser};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde::Deserialize;

use super::sample_people::{Arrivals, FEATURED_USER, Person, id};
use super::{client::Client, progress};
use super::{sample_activities, sample_days, sample_groups, sample_rules};

const USERS_PER_REQUEST: usize = 50;
const LINK_SECONDS: u32 = 7 * 86_400;

#[derive(clap::Args)]
pub(super) struct Demo {
    #[arg(long, default_value_t = 3000)]
    users: u64,
    /// First replace the server's rules with samples: a ladder with coupons and a draw, a shop with
    /// codes, a campaign, a track with rest days, a weekly one, and one with goals and repairs.
    /// Also make two groups
    #[arg(long)]
    sample_rules: bool,
}

#[derive(Deserialize)]
struct Operations {
    users: u64,
}

/// The parts of a user's state that the demo needs.
#[derive(Deserialize)]
struct State {
    today: Day,
    now: DateTime<Utc>,
    last_checked: Option<Day>,
}

impl Demo {
    pub(super) async fn run(self, client: &Client) -> anyhow::Result<()> {
        let stored: Operations = client.get("operations").await?;
        let featured: State = client.user(&id(FEATURED_USER)).await?;
        if featured.last_checked.is_none() {
            ensure!(
                stored.users == 0,
                "this server has users already, so nothing was generated"
            );
            if self.sample_rules {
                sample_rules::put(client, featured.today).await?;
            }
            self.generate(client, &featured).await?;
            if self.sample_rules {
                client
                    .buy_once(&id(FEATURED_USER), sample_rules::VOUCHER)
                    .await?;
                sample_activities::report(client, self.users, featured.now).await?;
                sample_groups::put(client, self.users).await?;
            }
        }
        let token = client.token(&id(FEATURED_USER), Some(LINK_SECONDS)).await?;
        println!("One user's calendar: {}", token.url);
        println!("The console:         {}", client.url(&["admin"])?);
        Ok(())
    }

    async fn generate(&self, client: &Client, featured: &State) -> anyhow::Result<()> {
        let rules: Rules = client.get("rules").await?;
        let catalog: Catalog = client.get("catalog").await?;
        let dispenser = StockDispenser {
            catalog: &catalog,
            stock: &Stock::default(),
            dice: &SeededDice(RefCell::new(StdRng::seed_from_u64(0))),
            // So the generated past takes nothing from the stock or from the codes.
            is_guest: true,
            is_preview: false,
        };
        let arrivals = Arrivals::of(self.users, featured.today);
        let bar = progress::bar("generating users", self.users);
        // The featured user comes last, so that an interrupted run is not mistaken for a finished
        // one.
        let numbers: Vec<u64> = (1..=self.users).rev().collect();
        for batch in numbers.chunks(USERS_PER_REQUEST) {
            let mut restore = Restore::default();
            for &number in batch {
                let person = Person::new(number, featured.today);
                restore
                    .users
                    .push(person.live(&rules, &dispenser, &arrivals, featured.now));
            }
            client.post::<RestoreReport>("restore", &restore).await?;
            if self.sample_rules {
                for import in sample_days::imports(batch, featured.today) {
                    client.post::<ImportReport>("import", &import).await?;
                }
            }
            bar.inc(batch.len() as u64);
        }
        Ok(())
    }
}

struct SeededDice(RefCell<StdRng>);

impl Dice for SeededDice {
    fn pick(&self, _: Roll, range: PointRange) -> u32 {
        self.0.borrow_mut().random_range(range.min..=range.max)
    }
}
