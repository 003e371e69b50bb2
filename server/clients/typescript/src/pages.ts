export interface Page {
  next?: string | null;
  events?: unknown[];
  deliveries?: unknown[];
}

/** Follows `next` to the end. The last page is yielded even if it is empty, for its cursor. */
export async function* pagesOf<P extends Page>(
  start: string | null | undefined,
  load: (after: string | undefined) => Promise<P>,
): AsyncGenerator<P, void> {
  let after = start ?? undefined;
  for (;;) {
    const page = await load(after);
    yield page;
    // These lists always have a `next`, and end at an empty page. The others may have gaps.
    const growingList = page.events ?? page.deliveries;
    if (page.next == null || growingList?.length === 0) return;
    after = page.next;
  }
}
