// The rules of a shop with draws, stock, codes and points that expire.

import type { Daybit } from "./daybit.js";

export const LUCKY_SHOP = `
points_expire = { after_months = 12 }

[items.voucher]
title = { en = "Coffee voucher", zh = "咖啡券" }
icon = "☕"
codes = true

[items.phone]
title = { en = "Phone", zh = "手机" }
icon = "📱"
stock = 2

[draws.wheel]
title = { en = "Lucky wheel", zh = "幸运转盘" }
prizes = [
  { weight = 60, gives = 7 },
  { weight = 30, gives = {} },
  { weight = 9, gives = { items = { voucher = 1 } } },
  { weight = 1, gives = { items = { phone = 1 } } },
]

# Each of these has one row, so that a test knows its result.
[draws.sure]
title = { en = "Sure thing", zh = "必中礼盒" }
prizes = [{ weight = 1, gives = 7 }]

[draws.blank]
prizes = [{ weight = 1, gives = {} }]

[rewards]
daily = [{ points = 5, draw = "sure" }, 5, { draw = "wheel" }]
cycle = true
milestones = { 2 = { draw = "blank" } }

[tracks.gifts]
title = { en = "Gifts", zh = "礼物" }
rewards.daily = [{ points = 1, items = { voucher = 1 } }]

[shop.spin]
price = 50
gives = { draw = "wheel" }

[shop.sure]
price = 20
gives = { draw = "sure" }

[shop.voucher]
price = 30
gives = { items = { voucher = 1 } }

[shop.phone]
price = 100
gives = { items = { phone = 1 } }
per_user = 1
ends = "2026-08-09"

[shop.later]
price = 110
gives = { cards = 1 }
starts = "2026-08-10"
`;

export async function addCodes(daybit: Daybit, ...codes: string[]): Promise<void> {
  await daybit.api("POST", "/v1/items/voucher/codes", { codes });
}

export async function givePoints(daybit: Daybit, user: string, points: number): Promise<void> {
  await daybit.api("POST", `/v1/users/${user}/adjustments`, { points, reason: "to spend" });
}

export async function sell(daybit: Daybit, user: string, offer: string): Promise<void> {
  await daybit.api("POST", `/v1/users/${user}/purchases`, { offer });
}
