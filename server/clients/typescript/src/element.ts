// Typings for `<daybit-calendar>`, which a daybit server's `/embed.js` defines.

import type { Schemas } from "./routes.js";

export interface CalendarAttributes {
  /** Assign a new one at any time, to renew it or to change the user. */
  token?: string | undefined;
  track?: string | undefined;
  /** The browser's language if left out. */
  lang?: "en" | "zh" | undefined;
  /** The device's if left out. */
  theme?: "light" | "dark" | undefined;
  /** 0 for Monday, up to 6 for Sunday. */
  "week-start"?: Weekday | `${Weekday}` | undefined;
}

type Weekday = 0 | 1 | 2 | 3 | 4 | 5 | 6;

export interface CalendarEvents {
  "daybit-check-in": CustomEvent<Schemas["Outcome"]>;
  "daybit-make-up": CustomEvent<Schemas["Outcome"]>;
  /** After an amount that checked no day, a change of preferences, a repair or an undo. */
  "daybit-change": CustomEvent<Schemas["State"]>;
  /** One of the API's codes, or else `unreachable` or `origin_not_listed`. */
  "daybit-problem": CustomEvent<{ code: string }>;
}

type Variable =
  | "font"
  | "radius"
  | "page"
  | "card"
  | "line"
  | "text"
  | "muted"
  | "accent"
  | "on-accent"
  | "run"
  | "checked"
  | "on-checked"
  | "frozen"
  | "on-frozen"
  | "danger";

export type CalendarVariables = { [Name in Variable as `--daybit-${Name}`]?: string };

export interface DaybitCalendarElement extends HTMLElement {
  token: string;
}

declare global {
  interface HTMLElementTagNameMap {
    "daybit-calendar": DaybitCalendarElement;
  }
  /** The events bubble, so any element, the document and the window can hear them. */
  interface GlobalEventHandlersEventMap extends CalendarEvents {}
}
