/** Asks for one page after another. `fetch` gives a page's items, and the cursor of the next or null. */
export async function allPages<Item, Cursor>(fetch: (cursor?: Cursor) => Promise<[Item[], Cursor | null]>) {
  const all: Item[] = [];
  for (let cursor: Cursor | null | undefined; cursor !== null;) {
    const [items, next] = await fetch(cursor);
    all.push(...items);
    cursor = next;
  }
  return all;
}
