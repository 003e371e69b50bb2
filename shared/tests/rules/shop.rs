//! Several users share one stock. The real rules and the naive model take the same steps.

use daybit_shared::{
    Amounts, Bounded, Catalog, Day, Dice, Draw, DrawRow, Expiry, Item, ItemId, Items, Offer,
    PointLots, PointRange, PointsExpire, Prize, Refusal, RewardRules, Roll, Rules, RulesEngine,
    Stock, StockDispenser, Table, TrackId, User,
};
use proptest::prelude::*;

use crate::naive_shop::NaiveShop;
use crate::random::first_day;
use crate::seeded;

const USERS: usize = 3;
const ITEMS: [&str; 4] = ["pin", "phone", "voucher", "ticket"];
const OFFERS: [&str; 3] = ["a", "b", "c"];

#[derive(Clone, Debug)]
enum Step {
    Act {
        user: usize,
        luck: u32,
        action: Action,
    },
    Wait {
        days: u32,
    },
    AddCode(ItemId),
    SetExpiry(PointsExpire),
}

#[derive(Clone, Debug)]
enum Action {
    CheckIn,
    Buy(&'static str),
    AdjustPoints(i32),
    AdjustItem(ItemId),
    Open { points: u32, days_ago: i64 },
}

/// Dice that the model can follow.
struct Luck(u32);

impl Dice for Luck {
    fn pick(&self, _: Roll, range: PointRange) -> u32 {
        range.min + self.0 % (range.max - range.min + 1)
    }
}

/// What a server keeps, and how it calls the rules.
struct RealShop {
    catalog: Catalog,
    rules: Rules,
    today: Day,
    users: Vec<(User, PointLots)>,
    stock: Stock,
    expiry: Expiry,
    checked_in_today: u32,
    /// The sum of every event of every user.
    books: Amounts,
}

impl RealShop {
    /// Writes off the user's expired points, as every write does first.
    fn expire(&mut self, user: usize) {
        let (User { account, .. }, lots) = &mut self.users[user];
        let points = &mut account.balances.points;
        let live = self.expiry.live_points(*points, lots, self.today.month());
        *lots = live.lots;
        *points -= live.expired;
        self.books.points -= live.expired;
    }

    fn act(&mut self, user: usize, luck: u32, action: &Action) -> Result<(), Refusal> {
        self.expire(user);
        let dispenser = StockDispenser {
            catalog: &self.catalog,
            stock: &self.stock,
            dice: &Luck(luck),
            is_guest: user == 0,
            is_preview: false,
        };
        let (stored, lots) = &mut self.users[user];
        let mut engine = RulesEngine::begin(stored.clone(), &self.rules, &self.today, None);
        match action {
            Action::CheckIn => {
                let is_new = engine.check_in_with(None, &dispenser)?.new;
                engine.number_check_in(self.checked_in_today);
                self.checked_in_today += u32::from(is_new);
            }
            Action::Buy(id) => {
                let id = id.parse().unwrap();
                let offer = self.catalog.shop.get(&id).unwrap();
                dispenser.require_open_to_user(offer)?;
                engine.buy(&id, offer, None, &dispenser)?;
            }
            Action::AdjustPoints(points) => engine.adjust(Amounts::points((*points).into()))?,
            Action::AdjustItem(item) => {
                let items = Items::from_iter([(item.clone(), 1)]);
                if !self.stock.has_codes_for(&items, &self.catalog) {
                    return Err(Refusal::NoCodesLeft);
                }
                engine.adjust(Amounts {
                    items,
                    ..Amounts::default()
                })?;
            }
            Action::Open { points, days_ago } => {
                let amounts = Amounts::points((*points).into());
                engine.open_balances(amounts, self.today.plus(-days_ago))?;
            }
        }
        for change in engine.changes() {
            self.books.add(&change.amounts);
            let items = &change.amounts.items;
            self.stock
                .count(&change.details, items, &change.codes, &self.catalog);
            self.expiry.apply(lots, change, self.today.month());
        }
        *stored = engine.into_user();
        self.expire(user);
        Ok(())
    }

    /// The user's points and those that expire next, as a read gives them. It stores nothing.
    fn read_points(&self, user: usize) -> (i64, Option<(i64, Day)>) {
        let (User { account, .. }, lots) = &self.users[user];
        let points = account.balances.points;
        let live = self.expiry.live_points(points, lots, self.today.month());
        let next = self.expiry.next(&live.lots);
        (
            points - live.expired,
            next.map(|next| (next.points, next.on)),
        )
    }
}

fn apply(step: &Step, real: &mut RealShop, naive: &mut NaiveShop) {
    match *step {
        Step::Act {
            user,
            luck,
            ref action,
        } => {
            let mut wanted = Ok(());
            match *action {
                Action::CheckIn => naive.check_in(user, luck),
                Action::Buy(id) => wanted = naive.buy(user, &id.parse().unwrap(), luck),
                Action::AdjustPoints(points) => wanted = naive.adjust_points(user, points),
                Action::AdjustItem(ref item) => wanted = naive.adjust_item(user, item),
                Action::Open { points, days_ago } => {
                    naive.open(user, points, naive.today.plus(-days_ago).month());
                }
            }
            assert_eq!(real.act(user, luck, action).map_err(Refusal::code), wanted);
        }
        Step::Wait { days } => {
            (0..days).for_each(|_| naive.midnight());
            real.today = naive.today;
            real.checked_in_today = 0;
        }
        Step::AddCode(ref item) => {
            naive.add_code(item);
            let mut counts = real.stock.counts(item);
            counts.unused_codes += 1;
            real.stock.0.set(item.clone(), counts);
        }
        Step::SetExpiry(rule) => {
            naive.set_expiry(rule);
            real.expiry.set(rule, real.today.month());
        }
    }
}

fn item() -> impl Strategy<Value = ItemId> {
    prop::sample::select(&ITEMS[..]).prop_map(|id| id.parse().unwrap())
}

fn prize(most_points: u32) -> impl Strategy<Value = Prize> {
    let items = prop::collection::vec((item(), 1..=2_i64), 0..=2);
    (0..=most_points, items).prop_map(|(points, items)| Prize {
        items: items.into_iter().collect(),
        ..Prize::points(points)
    })
}

fn prize_with_draw(most_points: u32) -> impl Strategy<Value = Prize> {
    (prize(most_points), any::<bool>()).prop_map(|(prize, has_draw)| Prize {
        draw: has_draw.then(|| "wheel".parse().unwrap()),
        ..prize
    })
}

fn offer() -> impl Strategy<Value = Offer> {
    let day = || prop::option::weighted(0.2, (0..200_i64).prop_map(|days| first_day().plus(days)));
    let per_user = prop::option::of(1..=2_u32);
    (0..20_u32, prize_with_draw(0), per_user, day(), day()).prop_map(
        |(price, gives, per_user, starts, ends)| Offer {
            title: None,
            price,
            gives,
            per_month: None,
            per_user,
            starts,
            ends,
            track: TrackId::DEFAULT,
        },
    )
}

fn catalog() -> impl Strategy<Value = Catalog> {
    let rows = prop::collection::vec((1..4_u32, prize(9)), 1..5);
    (0..8_u32, rows, prop::array::uniform3(offer())).prop_map(|(stock, mut rows, offers)| {
        let item = |stock, codes| Item {
            stock,
            codes,
            ..Item::default()
        };
        let kinds = [
            item(None, false),
            item(Some(stock), false),
            item(None, true),
            item(Some(stock), true),
        ];
        rows.push((1, Prize::points(1)));
        let row = |(weight, gives)| DrawRow {
            weight: Bounded::new(weight),
            gives,
        };
        let wheel = Draw {
            title: None,
            prizes: rows.into_iter().map(row).collect(),
        };
        Catalog {
            items: ITEMS
                .map(|id| id.parse().unwrap())
                .into_iter()
                .zip(kinds)
                .collect(),
            shop: OFFERS
                .map(|id| id.parse().unwrap())
                .into_iter()
                .zip(offers)
                .collect(),
            draws: Table::from_iter([("wheel".parse().unwrap(), wheel)]),
            points_expire: None,
        }
    })
}

fn step() -> impl Strategy<Value = Step> {
    let action = prop_oneof![
        4 => Just(Action::CheckIn),
        4 => prop::sample::select(&OFFERS[..]).prop_map(Action::Buy),
        3 => (-25..30).prop_map(Action::AdjustPoints),
        1 => item().prop_map(Action::AdjustItem),
        1 => (1..30_u32, 0..500_i64).prop_map(|(points, days_ago)| Action::Open { points, days_ago }),
    ];
    let rule = |after_months: Option<u32>, after_years: Option<u32>| PointsExpire {
        after_months: after_months.map(Bounded::new),
        after_years: after_years.map(Bounded::new),
    };
    let expiry = prop_oneof![
        1 => Just(PointsExpire::default()),
        4 => (0..4_u32).prop_map(move |months| rule(Some(months), None)),
        1 => (0..2_u32).prop_map(move |years| rule(None, Some(years))),
    ];
    let coded = prop::sample::select(&ITEMS[2..]).prop_map(|id| id.parse().unwrap());
    prop_oneof![
        12 => (0..USERS, any::<u32>(), action)
            .prop_map(|(user, luck, action)| Step::Act { user, luck, action }),
        3 => (1..45_u32).prop_map(|days| Step::Wait { days }),
        2 => coded.prop_map(Step::AddCode),
        1 => expiry.prop_map(Step::SetExpiry),
    ]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn stock_draws_expiry_and_order_agree_with_the_naive_model(
        catalog in catalog(),
        daily in prize_with_draw(12),
        steps in prop::collection::vec(step(), 1..90),
    ) {
        let rewards = RewardRules {
            daily: vec![daily.clone()],
            milestones: Table::default(),
            ..RewardRules::default()
        };
        let mut naive = NaiveShop::new(catalog.clone(), daily, first_day(), USERS);
        let mut real = RealShop {
            catalog,
            rules: Rules { rewards, ..Rules::default() },
            today: first_day(),
            users: vec![Default::default(); USERS],
            stock: Stock::default(),
            expiry: Expiry::default(),
            checked_in_today: 0,
            books: Amounts::default(),
        };
        for step in &steps {
            apply(step, &mut real, &mut naive);

            let mut held = Amounts::default();
            for (index, wanted) in naive.users.iter().enumerate() {
                let user = &real.users[index].0;
                held.add(&user.account.balances);
                prop_assert_eq!(real.read_points(index), (wanted.points(), wanted.expiring()));
                prop_assert_eq!(&user.account.balances.items, &wanted.items.clone().into_iter().collect());
                let engine = RulesEngine::begin(user.clone(), &real.rules, &real.today, None);
                prop_assert_eq!(engine.order_on(real.today), wanted.order);
            }
            prop_assert_eq!(&real.books, &held);
            for (id, item) in real.catalog.items.iter() {
                prop_assert_eq!(item.left(real.stock.counts(id)), naive.left(id));
            }
        }
    }
}
