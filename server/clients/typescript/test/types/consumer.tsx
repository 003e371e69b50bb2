// An app that uses every entry point. `package.test.js` also compiles and runs it with each of
// TypeScript's module settings. It has no top-level `await`, which CommonJS lacks.

import "daybit/element";
import "daybit/react";
import "daybit/vue";
import { Daybit, DaybitError, mintToken, verifyWebhook, WebhookVerificationError } from "daybit";
import type { GlobalComponents } from "vue";

type VueProps = InstanceType<GlobalComponents["daybit-calendar"]>["$props"];

/** Never called. A type that did not resolve would be `any`, and allow these. */
export function misuse(daybit: Daybit) {
  // @ts-expect-error: a zone is text
  daybit.me.checkIn({ zone: 8 });
  // @ts-expect-error: a token is text
  document.createElement("daybit-calendar").token = 42;
  // @ts-expect-error: there is no such theme
  ({ theme: "blue" }) satisfies VueProps;
  // @ts-expect-error: there is no such theme
  return <daybit-calendar theme="blue" />;
}

export const vueProps: VueProps = { theme: "dark" };
export const calendar = () => <daybit-calendar theme="dark" />;

async function main(user: string) {
  const token = await mintToken(user, { secret: process.env.DAYBIT_SECRET });
  const { me } = new Daybit({ url: process.env.DAYBIT_URL, token });
  const { state } = await me.checkIn();
  console.log(`${state.user} has ${state.points} points`);

  try {
    await me.purchase({ offer: "nothing" });
  } catch (error) {
    if (!(error instanceof DaybitError)) throw error;
    console.log(error.code);
  }

  try {
    verifyWebhook({ body: "{}", headers: {}, secret: `whsec_${btoa("a".repeat(24))}` });
  } catch (error) {
    if (!(error instanceof WebhookVerificationError)) throw error;
    console.log("unsigned");
  }
}

main(process.argv[2] ?? "42");
