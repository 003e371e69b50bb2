// Adds `<daybit-calendar>` to the JSX of React 19.

import type { CSSProperties, DetailedHTMLProps, HTMLAttributes } from "react";
import type {
  CalendarAttributes,
  CalendarEvents,
  CalendarVariables,
  DaybitCalendarElement,
} from "./element.js";

/** On a custom element, React listens for exactly the name that follows `on`. */
type Listeners = {
  [Name in keyof CalendarEvents as `on${Name}`]?: (event: CalendarEvents[Name]) => void;
};

type HtmlProps = DetailedHTMLProps<HTMLAttributes<DaybitCalendarElement>, DaybitCalendarElement>;

export interface CalendarProps
  extends Omit<HtmlProps, "lang" | "style">,
    CalendarAttributes,
    Listeners {
  style?: (CSSProperties & CalendarVariables) | undefined;
}

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "daybit-calendar": CalendarProps;
    }
  }
}
