//! `daybit demo`: simulates a year of generated users under the server's own rules, and sends them
//! to it as a restore.

use std::cell::RefCell;

use anyhow::ensure;
use chrono::{DateTime, Utc};
use daybit_shared::wire::{ImportReport, Restore, RestoreReport, UserExport, UserId};
use daybit_shared::{
    Amounts, Catalog, Day, Dice, Dispenser, Event, PointRange, Roll, Rules, RulesEngine, Stock,
    StockDispenser, User, Weekday,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde::Deserialize;

use super::{client::Client, progress};
use super::{sample_activities, sample_days, sample_groups, sample_rules};

const COLOURS: [&str; 8] = [
    "Amber", "Indigo", "Jade", "Coral", "Silver", "Violet", "Ochre", "Teal",
];
const ANIMALS: [&str; 8] = [
    "Heron", "Otter", "Lynx", "Crane", "Panda", "Finch", "Gecko", "Ibex",
];
const USERS_PER_REQUEST: usize = 50;
const LINK_SECONDS: u32 = 7 * 86_400;

/// The number of the user whose calendar the demo links to. They come regularly, have one gap to
/// make up, and have not checked in today.
pub(super) const FEATURED_USER: u64 = 1;

/// The featured user and their relatives, who have kept a streak together lately.
pub(super) const FAMILY: [u64; 4] = [FEATURED_USER, 4, 13, 25];

/// The one relative who has not checked in today, and so can be nudged.
const LATE_RELATIVE: u64 = 13;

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

pub(super) fn id(number: u64) -> UserId {
    format!("demo-{number}")
        .parse()
        .expect("it is short and plain")
}

/// One user in three has a name.
pub(super) fn is_named(number: u64) -> bool {
    number % 3 == 1
}

/// The other half of the users give up within four months.
pub(super) fn keeps_coming(number: u64) -> bool {
    number % 4 < 2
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
                    .push(person.live(&rules, &dispenser, featured.now));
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

/// One generated user's habits. Their number is the random seed, so every run makes the same
/// people.
struct Person {
    number: u64,
    dice: StdRng,
    today: Day,
    first_day: Day,
    last_day: Day,
    /// The chance of checking in on a weekday, after checking in the day before.
    loyalty: f64,
}

impl Person {
    fn new(number: u64, today: Day) -> Self {
        let mut dice = StdRng::seed_from_u64(number);
        let is_featured = number == FEATURED_USER;
        let age_in_days = if FAMILY.contains(&number) {
            364
        } else {
            dice.random_range(0..365)
        };
        let loyalty = if is_featured {
            0.96
        } else {
            1.0 - dice.random::<f64>().powi(2) * 0.6
        };
        let first_day = today.plus(-age_in_days);
        let last_day = if keeps_coming(number) {
            today
        } else {
            first_day.plus(dice.random_range(0..120)).min(today)
        };
        Self {
            number,
            dice,
            today,
            first_day,
            last_day,
            loyalty,
        }
    }

    fn live(mut self, rules: &Rules, dispenser: &dyn Dispenser, now: DateTime<Utc>) -> UserExport {
        let id = id(self.number);
        let mut user = User::default();
        let mut events = Vec::new();
        let mut last_visit = self.first_day.plus(-1);
        for day in self.first_day.through(self.last_day) {
            let comes = self.comes_on(day, last_visit);
            if !comes && day != self.first_day {
                continue;
            }
            last_visit = day;

            let mut engine = RulesEngine::begin(user, rules, &day, Some(&rules.zone));
            if self.tries_make_up_on(day) {
                engine.make_up_with(day.plus(-1), None, dispenser).ok();
            }
            engine.check_in_with(None, dispenser).ok();
            let at = self.time_on(day).min(now);
            for change in engine.changes() {
                let event_id = format!("demo_{}_{}", self.number, events.len());
                events.push(Event::of_change(event_id, &id, at, change, &engine).into());
            }
            user = engine.into_user();
        }
        user.account.settings.name = self.name();
        UserExport::new(id, user, events, Amounts::default())
    }

    fn comes_on(&mut self, day: Day, last_visit: Day) -> bool {
        let days_ago = self.today.days_since(day);
        if self.number == FEATURED_USER && days_ago < 20 {
            return days_ago != 0 && days_ago != 7;
        }
        if FAMILY.contains(&self.number) && days_ago < 10 {
            return days_ago != 0 || self.number != LATE_RELATIVE;
        }
        let chance = if day.days_since(last_visit) == 1 {
            let is_weekend = matches!(day.weekday(), Weekday::SATURDAY | Weekday::SUNDAY);
            let distraction = if is_weekend { 1.6 } else { 1.0 };
            1.0 - (1.0 - self.loyalty) * distraction
        } else {
            self.loyalty * self.loyalty * 0.45
        };
        self.dice.random_bool(chance)
    }

    fn tries_make_up_on(&mut self, day: Day) -> bool {
        let keeps_the_gap = self.number == FEATURED_USER && self.today.days_since(day) <= 20;
        self.dice.random_bool(0.3) && !keeps_the_gap
    }

    fn time_on(&mut self, day: Day) -> DateTime<Utc> {
        let seconds = self.dice.random_range(6 * 3600..22 * 3600);
        day.utc_start().plus_seconds(seconds).to_date_time()
    }

    fn name(&mut self) -> Option<String> {
        let colour = COLOURS[self.dice.random_range(0..COLOURS.len())];
        let animal = ANIMALS[self.dice.random_range(0..ANIMALS.len())];
        is_named(self.number).then(|| format!("{colour} {animal} {}", self.number))
    }
}
