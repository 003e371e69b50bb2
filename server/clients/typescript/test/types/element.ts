import "daybit/element";

const calendar = document.createElement("daybit-calendar");
calendar.token = "TOKEN";
// @ts-expect-error: a token is text
calendar.token = 42;

addEventListener("daybit-check-in", (event) => event.detail.reward.points satisfies number);
// @ts-expect-error: a problem has no reward
calendar.addEventListener("daybit-problem", (event) => event.detail.reward);
