import "daybit/react";
import type { DaybitCalendarElement } from "daybit/element";
import { createRef } from "react";

const calendar = createRef<DaybitCalendarElement>();

export const right = (
  <daybit-calendar
    ref={calendar}
    token="TOKEN"
    track="spring"
    lang="zh"
    theme="dark"
    week-start={6}
    hidden
    className="wide"
    style={{ "--daybit-accent": "#0b63ce", margin: 0 }}
    ondaybit-check-in={(event) => event.detail.state.streak.current satisfies number}
    ondaybit-make-up={(event) => event.detail.cost satisfies number}
    ondaybit-problem={(event) => event.detail.code satisfies string}
  />
);

// @ts-expect-error: there is no such theme
export const theme = <daybit-calendar theme="blue" />;
// @ts-expect-error: there is no such language
export const lang = <daybit-calendar lang="fr" />;
// @ts-expect-error: Sunday is 6
export const weekStart = <daybit-calendar week-start={7} />;
// @ts-expect-error: there is no such variable
export const style = <daybit-calendar style={{ "--daybit-colour": "red" }} />;
// @ts-expect-error: React would listen for an event named "DaybitCheckIn"
export const listener = <daybit-calendar onDaybitCheckIn={() => {}} />;
// @ts-expect-error: a problem has no state
export const detail = <daybit-calendar ondaybit-problem={(event) => event.detail.state} />;
