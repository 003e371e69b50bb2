//! The browser reads what the server wrote.

use daybit_shared::{
    ClientSnapshot, DatedBoost, Day, Item, ItemId, Items, MonthGoal, Prize, Rules, RulesEngine,
    Table, Title, User,
};

#[test]
fn a_snapshot_with_every_kind_of_prize_survives_its_encoding() {
    let today = Day::new(2026, 8, 7).unwrap();
    let coupon: ItemId = "coupon".parse().unwrap();
    let title = Title {
        en: "Coupon".into(),
        zh: "优惠券".into(),
    };
    let prize = Prize {
        items: Items::from_iter([(coupon.clone(), 1)]),
        ..Prize::points(5)
    };
    let mut rules = Rules {
        track: "fair".parse().unwrap(),
        title: Some(title.clone()),
        starts: Some(today),
        ends: Some(today),
        boosts: vec![DatedBoost {
            from: today,
            to: today,
            percent: 150.try_into().unwrap(),
        }],
        ..Rules::default()
    };
    rules.rewards.daily = vec![prize.clone()];
    rules.rewards.monthly = Table::from_iter([
        (MonthGoal::Days(1), prize.clone()),
        (MonthGoal::Full, prize),
    ]);
    let mut engine = RulesEngine::begin(User::default(), &rules, &today, None);
    engine.check_in(None).unwrap();
    let item = Item {
        title: Some(title),
        icon: Some("🎟️".into()),
        ..Item::default()
    };
    let snapshot = ClientSnapshot {
        user: engine.into_user(),
        rules,
        items: Table::from_iter([(coupon, item)]),
        today,
        ..ClientSnapshot::default()
    };

    assert_eq!(ClientSnapshot::decode(&snapshot.encode()), Some(snapshot));
}
