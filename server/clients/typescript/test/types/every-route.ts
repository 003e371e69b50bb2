// Fails for a route of the document whose request or answer the client's types cannot read.

import type { Data, Method, Parts, PathWith } from "../../src/routes.js";

type Unreadable = {
  [M in Method]: {
    [P in PathWith<M>]: [Parts<M, P>] extends [never]
      ? P
      : [Data<M, P>] extends [never]
        ? P
        : never;
  }[PathWith<M>];
}[Method];

declare const unreadable: Unreadable;
unreadable satisfies never;
