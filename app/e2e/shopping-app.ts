// The rules of a shopping app, around the tests' Friday 7 August.

export const SHOPPING_APP = `
[items.coupon]
title = { en = "¥5 coupon", zh = "5元优惠券" }
icon = "🎟️"

[rewards]
daily = [5, 5, { points = 5, items = { coupon = 1 } }, { points = { min = 10, max = 30 } }, 15, { cards = 1 }, 30]
cycle = true
milestones = {}
monthly = { 3 = 20, 14 = 50, full = 500 }

[tracks.fair]
title = { en = "Summer fair", zh = "夏日集市" }
announce_from = "2026-08-01"
starts = "2026-08-05"
ends = "2026-08-09"
rewards.daily = [100, 200]
boosts = [{ from = "2026-08-07", to = "2026-08-07", percent = 150 }]

[shop.coupon]
price = 60
gives = { items = { coupon = 1 } }

[shop.freeze]
title = { en = "Streak freeze", zh = "连签保护卡" }
price = 30
gives = { freezes = 1 }
per_month = 1
`;
