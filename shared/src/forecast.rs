//! What prizes cost on average, with their random points and their draws.

use crate::{Amounts, Catalog, Draw, DrawId, ItemId, PerfectRun, Prize, Stock, Table};

/// Works out averages for one state of the stock. It takes users to have room for every freeze
/// that a draw gives.
///
/// ```
/// # use daybit_shared::*;
/// let (phone, wheel): (ItemId, DrawId) = ("phone".parse().unwrap(), "wheel".parse().unwrap());
/// let points = Prize { points: PointRange { min: 10, max: 30 }, ..Prize::default() };
/// let a_phone = Prize { items: Items::from_iter([(phone.clone(), 1)]), ..Prize::default() };
/// let row = |weight, gives| DrawRow { weight: Bounded::new(weight), gives };
/// let mut catalog = Catalog::default();
/// catalog.items.set(phone.clone(), Item { stock: Some(3), ..Item::default() });
/// catalog.draws.set(wheel.clone(), Draw { title: None, prizes: vec![row(3, points), row(1, a_phone)] });
/// let prize = Prize { draw: Some(wheel), ..Prize::points(5) };
///
/// let at_first = Forecast { catalog: &catalog, supply: Supply::Full }.of_prize(&prize);
/// assert_eq!((at_first.points, at_first.items.get(&phone)), (20.0, Some(&0.25)));
/// let at_last = Forecast { catalog: &catalog, supply: Supply::Exhausted }.of_prize(&prize);
/// assert_eq!((at_last.points, at_last.items.get(&phone)), (25.0, None));
/// ```
#[derive(Clone, Copy)]
pub struct Forecast<'a> {
    pub catalog: &'a Catalog,
    pub supply: Supply<'a>,
}

/// Which of the limited items can be given.
#[derive(Clone, Copy)]
pub enum Supply<'a> {
    Full,
    Left(&'a Stock),
    Exhausted,
}

/// What is given on average. No item's mean is 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeanAmounts {
    pub points: f64,
    pub freezes: f64,
    pub cards: f64,
    pub items: Table<ItemId, f64>,
}

impl Forecast<'_> {
    /// The chance of each row, from 0 to 1.
    pub fn chances(self, draw: &Draw) -> Vec<f64> {
        draw.chances(|prize| prize.items.iter().all(|(id, count)| self.has(id, count)))
    }

    pub fn of_draw(self, draw: &Draw) -> MeanAmounts {
        let mut mean = MeanAmounts::default();
        for (row, chance) in draw.prizes.iter().zip(self.chances(draw)) {
            mean.add(&self.of_prize(&row.gives), chance);
        }
        mean
    }

    pub fn of_prize(self, prize: &Prize) -> MeanAmounts {
        self.sum(&prize.least(), prize.points.max.into(), prize.draw.iter())
    }

    pub fn of_run(self, run: &PerfectRun) -> MeanAmounts {
        self.sum(&run.least, run.most_points, run.draws())
    }

    fn sum<'d>(
        self,
        least: &Amounts,
        most_points: i64,
        draws: impl Iterator<Item = &'d DrawId>,
    ) -> MeanAmounts {
        let items = least.items.iter().filter(|(id, _)| self.has(id, 1));
        let mut mean = MeanAmounts {
            points: f64::midpoint(least.points as f64, most_points as f64),
            freezes: least.freezes as f64,
            cards: least.cards as f64,
            items: items
                .map(|(id, count)| (id.clone(), count as f64))
                .collect(),
        };
        for draw in draws.filter_map(|id| self.catalog.draws.get(id)) {
            mean.add(&self.of_draw(draw), 1.0);
        }
        mean
    }

    fn has(self, id: &ItemId, count: i64) -> bool {
        let Some(item) = self.catalog.items.get(id) else {
            return true;
        };
        match self.supply {
            Supply::Full => true,
            Supply::Left(stock) => item.left(stock.counts(id)).is_none_or(|left| count <= left),
            Supply::Exhausted => !item.is_limited(),
        }
    }
}

impl MeanAmounts {
    fn add(&mut self, other: &Self, chance: f64) {
        if chance == 0.0 {
            return;
        }
        self.points += other.points * chance;
        self.freezes += other.freezes * chance;
        self.cards += other.cards * chance;
        for (id, count) in other.items.iter() {
            let before = self.items.get(id).copied().unwrap_or(0.0);
            self.items.set(id.clone(), before + count * chance);
        }
    }
}
