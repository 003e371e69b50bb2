// Adds `<daybit-calendar>` to the templates of Vue 3.

import type { HTMLAttributes, PublicProps } from "vue";
import type { CalendarAttributes, CalendarEvents, DaybitCalendarElement } from "./element.js";

/** A template's checker looks up attributes and listeners by their names in camel case. */
export interface CalendarProps
  extends Omit<HTMLAttributes, "lang">,
    Omit<PublicProps, "class" | "style">,
    Omit<CalendarAttributes, "week-start"> {
  weekStart?: CalendarAttributes["week-start"];
  onDaybitCheckIn?: (event: CalendarEvents["daybit-check-in"]) => void;
  onDaybitMakeUp?: (event: CalendarEvents["daybit-make-up"]) => void;
  onDaybitChange?: (event: CalendarEvents["daybit-change"]) => void;
  onDaybitProblem?: (event: CalendarEvents["daybit-problem"]) => void;
}

declare module "vue" {
  interface GlobalComponents {
    "daybit-calendar": new () => DaybitCalendarElement & { $props: CalendarProps };
  }
}
