// A `fetch` that reaches the real server, except where a test puts a fault in its way.

/** The first requests meet `faults`, one each. `sent` lists all the requests. */
export function network(...faults) {
  const sent = [];
  const faultyFetch = (url, init) => {
    const fault = faults[sent.length] ?? fetch;
    sent.push({
      line: `${init.method} ${new URL(url).pathname}`,
      key: init.headers.get("Idempotency-Key"),
      body: init.body && JSON.parse(init.body),
    });
    return fault(url, init);
  };
  return { fetch: faultyFetch, sent };
}

/** The server acts, and the caller never hears of it. */
export const loseAnswer = (meanwhile) => async (url, init) => {
  await (await fetch(url, init)).text();
  await meanwhile?.();
  throw new TypeError("the answer was lost");
};

export const loseRequest = (meanwhile) => async () => {
  await meanwhile?.();
  throw new TypeError("the request was lost");
};

export const refuse = (status, code, headers) => async () =>
  Response.json({ status, code, title: "Refused", detail: "a fault" }, { status, headers });

/** It even ignores its signal. */
export const hang = () => new Promise(() => {});
