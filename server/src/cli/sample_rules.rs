//! The demo's tracks and shop. They are saved through the API, so the console can edit them.

use daybit_shared::Day;
use daybit_shared::wire::CodesAdded;
use serde_json::{Value, json};

use super::client::Client;

pub(super) const CAMPAIGN: &str = "festival";
pub(super) const LESSONS: &str = "lessons";
pub(super) const GYM: &str = "gym";
pub(super) const SPANISH: &str = "spanish";

/// The id of an item with codes, and of the offer that sells it.
pub(super) const VOUCHER: &str = "voucher";
const VOUCHER_CODES: u32 = 200;

/// How many days of the campaign lie before today.
pub(super) const DAYS_GONE: i64 = 3;

pub(super) async fn put(client: &Client, today: Day) -> anyhow::Result<()> {
    // The catalog comes first, because the tracks' rewards name its items.
    client.put(&["catalog"], &catalog()).await?;
    let codes = Vec::from_iter((1..=VOUCHER_CODES).map(|number| format!("DEMO-{number:04}")));
    let route = format!("items/{VOUCHER}/codes");
    client
        .post::<CodesAdded>(&route, &json!({ "codes": codes }))
        .await?;
    client
        .put(&["tracks", "default"], &daily_check_in())
        .await?;
    client.put(&["tracks", LESSONS], &lessons()).await?;
    client.put(&["tracks", GYM], &gym()).await?;
    client.put(&["tracks", SPANISH], &spanish()).await?;
    client.put(&["tracks", CAMPAIGN], &campaign(today)).await
}

fn catalog() -> Value {
    json!({
        "items": {
            "coupon": { "title": { "en": "¥5 coupon", "zh": "5元券" }, "icon": "🎟️" },
            "shipping": { "title": { "en": "Free delivery", "zh": "免邮券" }, "icon": "🚚" },
            "lantern": { "title": { "en": "Lantern", "zh": "灯笼" }, "icon": "🏮" },
            VOUCHER: {
                "title": { "en": "Coffee voucher", "zh": "咖啡券" }, "icon": "☕", "codes": true,
            },
            "headphones": {
                "title": { "en": "Headphones", "zh": "耳机" }, "icon": "🎧", "stock": 3,
            },
        },
        "draws": {
            "wheel": {
                "title": { "en": "Lucky wheel", "zh": "幸运转盘" },
                "prizes": [
                    { "weight": 45, "gives": 10 },
                    { "weight": 10, "gives": 50 },
                    { "weight": 24, "gives": { "items": { VOUCHER: 1 } } },
                    { "weight": 1, "gives": { "items": { "headphones": 1 } } },
                    { "weight": 20, "gives": {} },
                ],
            },
        },
        "points_expire": { "after_months": 12 },
        "shop": {
            "freeze": {
                "title": { "en": "Streak freeze", "zh": "连签保护卡" },
                "price": 200, "gives": { "freezes": 1 }, "per_month": 2,
            },
            "card": {
                "title": { "en": "Make-up card", "zh": "补签卡" },
                "price": 150, "gives": { "cards": 1 },
            },
            "coupon": { "price": 500, "gives": { "items": { "coupon": 1 } } },
            "shipping": { "price": 800, "gives": { "items": { "shipping": 1 } }, "per_month": 1 },
            "spin": { "price": 50, "gives": { "draw": "wheel" } },
            VOUCHER: { "price": 300, "gives": { "items": { VOUCHER: 1 } }, "per_user": 3 },
        },
    })
}

fn daily_check_in() -> Value {
    json!({
        "rewards": {
            "daily": [
                5, 5, 10, 10, { "points": { "min": 10, "max": 20 } },
                { "points": 10, "items": { "coupon": 1 } },
                { "points": 30, "draw": "wheel" },
            ],
            "cycle": true,
            "milestones": { "30": 300, "100": 1000 },
            "monthly": { "7": 20, "14": 50, "28": { "items": { "coupon": 2 } } },
        },
        "freezes": { "earn_every": 10 },
    })
}

fn lessons() -> Value {
    json!({
        "title": { "en": "Weekday lessons", "zh": "工作日学习" },
        "rest_days": ["sat", "sun"],
        "pause_days_per_year": 14,
        "rewards": { "daily": [5], "milestones": { "20": 100, "50": 300 } },
    })
}

fn gym() -> Value {
    json!({
        "title": { "en": "Gym", "zh": "健身打卡" },
        "days_per_week": 3,
        "pause_days_per_year": 14,
        "rewards": { "daily": [10], "every": { "4": 100 } },
    })
}

fn spanish() -> Value {
    json!({
        "title": { "en": "Spanish", "zh": "西班牙语" },
        "goal": 20,
        "goals": [10, 20, 50],
        "goal_unit": { "en": "XP", "zh": "经验" },
        "self_undo": true,
        "late_minutes": 10_080,
        "streak_repair": { "price": 30, "per_month": 1 },
        "make_up": { "window_days": 0 },
        "rewards": { "daily": [10], "milestones": { "7": 50, "30": 300 } },
    })
}

fn campaign(today: Day) -> Value {
    json!({
        "title": { "en": "Lantern Festival", "zh": "灯会签到" },
        "starts": today.plus(-DAYS_GONE),
        "ends": today.plus(6),
        "make_up": { "per_month": 1, "before_first": false },
        "boosts": [{ "from": today, "to": today.plus(1), "percent": 200 }],
        "rewards": {
            "daily_by": "total",
            "daily": [
                10, 10, { "items": { "lantern": 1 } }, 20, 20, { "cards": 1 },
                { "points": 88, "items": { "lantern": 3 } },
            ],
            "cycle": true,
        },
    })
}

#[cfg(test)]
mod tests {
    use daybit_shared::{Rules, Table};

    use super::*;

    #[test]
    fn the_editor_warns_of_none_of_them() {
        let today = Day::new(2026, 8, 7).unwrap();
        for keys in [
            daily_check_in(),
            lessons(),
            gym(),
            spanish(),
            campaign(today),
        ] {
            let mut fields = json!(Rules::default());
            fields
                .as_object_mut()
                .unwrap()
                .extend(keys.as_object().unwrap().clone());
            let mut rules: Rules = serde_json::from_value(fields).unwrap();
            if keys["rewards"]["milestones"].is_null() {
                rules.rewards.milestones = Table::default();
            }
            assert_eq!(rules.warnings(), [], "{keys}");
        }
    }
}
