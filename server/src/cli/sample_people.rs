//! The demo's generated users, and their year of check-ins in the default track.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use daybit_shared::wire::{UserExport, UserId};
use daybit_shared::{Amounts, Day, Dispenser, Event, Rules, RulesEngine, User, Weekday};
use rand::{RngExt, SeedableRng, rngs::StdRng};

const COLOURS: [&str; 8] = [
    "Amber", "Indigo", "Jade", "Coral", "Silver", "Violet", "Ochre", "Teal",
];
const ANIMALS: [&str; 8] = [
    "Heron", "Otter", "Lynx", "Crane", "Panda", "Finch", "Gecko", "Ibex",
];

/// The number of the user whose calendar the demo links to. They come regularly, have one gap to
/// make up, and have not checked in today.
pub(super) const FEATURED_USER: u64 = 1;

/// The featured user and their relatives, who have kept a streak together lately.
pub(super) const FAMILY: [u64; 4] = [FEATURED_USER, 4, 13, 25];

/// The one relative who has not checked in today, and so can be nudged.
const LATE_RELATIVE: u64 = 13;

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

/// A day on which a person checks in.
struct Visit {
    day: Day,
    at: DateTime<Utc>,
    tries_make_up: bool,
}

/// The time and the user of each check-in on each day, earliest first.
pub(super) struct Arrivals(BTreeMap<Day, Vec<(DateTime<Utc>, u64)>>);

impl Arrivals {
    pub(super) fn of(users: u64, today: Day) -> Self {
        let mut days = BTreeMap::<_, Vec<_>>::new();
        for number in 1..=users {
            for visit in Person::new(number, today).visits() {
                days.entry(visit.day).or_default().push((visit.at, number));
            }
        }
        for arrivals in days.values_mut() {
            arrivals.sort_unstable();
        }
        Self(days)
    }

    fn count_before(&self, number: u64, visit: &Visit) -> u32 {
        let arrivals = &self.0[&visit.day];
        arrivals.partition_point(|arrival| *arrival < (visit.at, number)) as u32
    }
}

/// One generated user's habits. Their number is the random seed, so every run makes the same
/// people.
pub(super) struct Person {
    number: u64,
    dice: StdRng,
    today: Day,
    first_day: Day,
    last_day: Day,
    /// The chance of checking in on a weekday, after checking in the day before.
    loyalty: f64,
}

impl Person {
    pub(super) fn new(number: u64, today: Day) -> Self {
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

    fn visits(&mut self) -> Vec<Visit> {
        let mut visits = Vec::new();
        let mut last_visit = self.first_day.plus(-1);
        for day in self.first_day.through(self.last_day) {
            if self.comes_on(day, last_visit) || day == self.first_day {
                last_visit = day;
                visits.push(Visit {
                    day,
                    tries_make_up: self.tries_make_up_on(day),
                    at: self.time_on(day),
                });
            }
        }
        visits
    }

    pub(super) fn live(
        mut self,
        rules: &Rules,
        dispenser: &dyn Dispenser,
        arrivals: &Arrivals,
        now: DateTime<Utc>,
    ) -> UserExport {
        let id = id(self.number);
        let mut user = User::default();
        let mut events = Vec::new();
        for visit in self.visits() {
            let mut engine = RulesEngine::begin(user, rules, &visit.day, Some(&rules.zone));
            if visit.tries_make_up {
                engine
                    .make_up_with(visit.day.plus(-1), None, dispenser)
                    .ok();
            }
            engine.check_in_with(None, dispenser).ok();
            engine.number_check_in(arrivals.count_before(self.number, &visit));
            let at = visit.at.min(now);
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
