//! A naive model of stock, draws and expiry, as docs/reference/rules.md words them. It keeps each
//! single point and each single item, draws from a hat of tickets, and runs a job every midnight.

use std::collections::BTreeMap;

use daybit_shared::{Catalog, Day, ItemId, Month, OfferId, PointsExpire, Prize};

#[derive(Clone, Copy)]
struct Point {
    earned: Month,
    /// `None` while points do not expire.
    last_month: Option<Month>,
}

#[derive(Clone, Default)]
pub(crate) struct NaiveUser {
    pub(crate) is_guest: bool,
    points: Vec<Point>,
    pub(crate) items: BTreeMap<ItemId, i64>,
    pub(crate) order: Option<u32>,
    bought: Vec<OfferId>,
    has_opening: bool,
}

pub(crate) struct NaiveShop {
    catalog: Catalog,
    daily: Prize,
    pub(crate) today: Day,
    pub(crate) users: Vec<NaiveUser>,
    /// Every single item that anyone has been given.
    given: Vec<ItemId>,
    /// An entry for each unused code.
    codes: Vec<ItemId>,
    checked_in_today: u32,
    rule: PointsExpire,
    /// The rules that this month has had since expiry was turned on.
    rules_of_month: Vec<PointsExpire>,
    /// Every rule since expiry was turned on.
    rules_ever: Vec<(Month, PointsExpire)>,
}

impl NaiveUser {
    pub(crate) fn points(&self) -> i64 {
        self.points.len() as i64
    }

    /// How many points expire first, and their last day.
    pub(crate) fn expiring(&self) -> Option<(i64, Day)> {
        let months = self.points.iter().filter_map(|point| point.last_month);
        let first = months.clone().min()?;
        let count = months.filter(|month| *month == first).count();
        Some((count as i64, first.last_day()))
    }

    fn spend(&mut self, points: u32) {
        self.points
            .sort_by_key(|point| (point.last_month, point.earned));
        self.points.drain(..points as usize);
    }
}

impl NaiveShop {
    /// The first user is a guest.
    pub(crate) fn new(catalog: Catalog, daily: Prize, today: Day, users: usize) -> Self {
        let user = |index| NaiveUser {
            is_guest: index == 0,
            ..NaiveUser::default()
        };
        Self {
            catalog,
            daily,
            today,
            users: (0..users).map(user).collect(),
            given: Vec::new(),
            codes: Vec::new(),
            checked_in_today: 0,
            rule: PointsExpire::default(),
            rules_of_month: Vec::new(),
            rules_ever: Vec::new(),
        }
    }

    pub(crate) fn midnight(&mut self) {
        self.today = self.today.plus(1);
        self.checked_in_today = 0;
        if self.today.number() == 1 {
            self.rules_of_month = Vec::from_iter(self.rule.is_on().then_some(self.rule));
        }
        self.users.iter_mut().for_each(|user| user.order = None);
        self.expire();
    }

    fn expire(&mut self) {
        let month = self.today.month();
        for user in &mut self.users {
            user.points
                .retain(|point| point.last_month.is_none_or(|last| last >= month));
        }
    }

    pub(crate) fn set_expiry(&mut self, rule: PointsExpire) {
        let month = self.today.month();
        let was_on = self.rule.is_on();
        self.rules_ever.push((month, self.rule));
        self.rules_of_month.push(rule);
        if !rule.is_on() || !was_on {
            self.rules_of_month = Vec::from_iter(rule.is_on().then_some(rule));
            self.rules_ever.clear();
        }
        self.rule = rule;
        for point in self.users.iter_mut().flat_map(|user| &mut user.points) {
            if !was_on {
                point.earned = month;
            }
            let by_new_rule = rule.is_on().then(|| last_month(rule, point.earned));
            point.last_month = by_new_rule.and(by_new_rule.max(point.last_month));
        }
    }

    pub(crate) fn add_code(&mut self, item: &ItemId) {
        self.codes.push(item.clone());
    }

    /// `None` if the item is not limited.
    pub(crate) fn left(&self, id: &ItemId) -> Option<i64> {
        let item = self.catalog.items.get(id)?;
        let count = |all: &[ItemId]| all.iter().filter(|other| *other == id).count() as i64;
        let of_stock = item
            .stock
            .map(|stock| i64::from(stock) - count(&self.given));
        let of_codes = item.codes.then(|| count(&self.codes));
        Some(of_stock.into_iter().chain(of_codes).min()?.max(0))
    }

    fn can_have(&self, user: usize, item: &ItemId, count: i64) -> bool {
        self.left(item)
            .is_none_or(|left| !self.users[user].is_guest && count <= left)
    }

    fn is_in_stock(&self, user: usize, prize: &Prize) -> bool {
        let mut items = prize.items.iter();
        items.all(|(item, count)| self.can_have(user, item, count))
    }

    fn give_item(&mut self, user: usize, item: &ItemId) {
        self.given.push(item.clone());
        if let Some(code) = self.codes.iter().position(|other| other == item) {
            self.codes.remove(code);
        }
        *self.users[user].items.entry(item.clone()).or_default() += 1;
    }

    fn give_points(&mut self, user: usize, points: u32) {
        let earned = self.today.month();
        let lives = self.rules_of_month.iter();
        let last_month = lives.map(|rule| last_month(*rule, earned)).max();
        let point = Point { earned, last_month };
        self.users[user].points.extend(vec![point; points as usize]);
    }

    /// `luck` picks the ticket.
    fn give(&mut self, user: usize, prize: &Prize, luck: u32) {
        self.give_points(user, prize.points.min);
        for (item, count) in prize.items.iter() {
            for _ in 0..count {
                if self.can_have(user, item, 1) {
                    self.give_item(user, item);
                }
            }
        }
        let Some(draw) = &prize.draw else {
            return;
        };
        let mut hat = Vec::new();
        for row in &self.catalog.draws.get(draw).unwrap().prizes {
            if self.is_in_stock(user, &row.gives) {
                hat.extend(vec![row.gives.clone(); row.weight.get() as usize]);
            }
        }
        self.give(user, &hat[luck as usize % hat.len()], luck);
    }

    pub(crate) fn check_in(&mut self, user: usize, luck: u32) {
        if self.users[user].order.is_none() {
            self.checked_in_today += 1;
            self.users[user].order = Some(self.checked_in_today);
            self.give(user, &self.daily.clone(), luck);
        }
    }

    /// A refusal is its code.
    pub(crate) fn buy(&mut self, user: usize, id: &OfferId, luck: u32) -> Result<(), &'static str> {
        let offer = self.catalog.shop.get(id).unwrap().clone();
        let buyer = &self.users[user];
        let bought = buyer.bought.iter().filter(|other| *other == id).count() as u32;
        let mut items = offer.gives.items.iter();
        if buyer.is_guest && items.any(|(item, _)| self.left(item).is_some()) {
            return Err("forbidden");
        }
        if Some(self.today) < offer.starts || offer.ends.is_some_and(|ends| ends < self.today) {
            return Err("offer_closed");
        }
        if offer.per_user == Some(bought) {
            return Err("limit_reached");
        }
        if !self.is_in_stock(user, &offer.gives) {
            return Err("sold_out");
        }
        if buyer.points() < offer.price.into() {
            return Err("not_enough_points");
        }
        self.users[user].spend(offer.price);
        self.users[user].bought.push(id.clone());
        self.give(user, &offer.gives, luck);
        Ok(())
    }

    pub(crate) fn adjust_points(&mut self, user: usize, points: i32) -> Result<(), &'static str> {
        if self.users[user].points() + i64::from(points) < 0 {
            return Err("not_enough_balance");
        }
        self.users[user].spend(points.min(0).unsigned_abs());
        self.give_points(user, points.max(0).unsigned_abs());
        Ok(())
    }

    pub(crate) fn adjust_item(&mut self, user: usize, item: &ItemId) -> Result<(), &'static str> {
        if self.catalog.items.get(item).unwrap().codes && !self.codes.contains(item) {
            return Err("sold_out");
        }
        self.give_item(user, item);
        Ok(())
    }

    /// The points get the longest life that any rule has promised since their month.
    pub(crate) fn open(&mut self, user: usize, points: u32, earned: Month) {
        if std::mem::replace(&mut self.users[user].has_opening, true) {
            return;
        }
        let replaced = self.rules_ever.iter().filter(|(month, _)| *month >= earned);
        let rules = replaced.map(|(_, rule)| *rule).chain([self.rule]);
        let lives = rules.filter(|rule| rule.is_on());
        let last_month = lives.map(|rule| last_month(rule, earned)).max();
        let point = Point { earned, last_month };
        self.users[user].points.extend(vec![point; points as usize]);
        self.expire();
    }
}

/// Counts forward one month at a time.
fn last_month(rule: PointsExpire, earned: Month) -> Month {
    let mut months = earned.through(Month::LAST);
    let found = match (rule.after_months, rule.after_years) {
        (Some(count), _) => months.nth(count.get() as usize),
        (None, years) => months
            .filter(|month| month.number() == 12)
            .nth(years.unwrap().get() as usize),
    };
    found.unwrap()
}
