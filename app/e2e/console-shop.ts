// A shop with a draw, a limited item and one with codes, and the ways in which staff fill its forms.

import type { Page } from "@playwright/test";

export const SHOP = `
  items.phone = { title = { en = "Phone", zh = "手机" }, icon = "📱", stock = 1 }
  items.voucher = { title = { en = "Voucher", zh = "优惠券" }, icon = "🎟️", codes = true, warn_at = 2 }
  items.pin = {}
  shop.spin = { price = 50, gives = { draw = "wheel" } }
  shop.voucher = { price = 10, gives = { items = { voucher = 1 } } }
  [draws.wheel]
  title = { en = "Lucky wheel", zh = "幸运转盘" }
  prizes = [
    { weight = 90, gives = 10 },
    { weight = 9, gives = { items = { voucher = 1 } } },
    { weight = 1, gives = { items = { phone = 1, pin = 2 } } },
  ]`;

export const press = (page: Page, name: string): Promise<void> =>
  page.getByRole("button", { name, exact: true }).click();

export const field = (page: Page, name: string) => page.locator(`[name="${name}"]`);

/** Fills fields by their names. */
export async function fill(page: Page, values: Record<string, string>): Promise<void> {
  for (const [name, value] of Object.entries(values)) await field(page, name).fill(value);
}
