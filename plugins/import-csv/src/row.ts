import type { SpecRecord } from "railyard/plugin";
import { criteriaIn, jsonList, listIn, plainKey } from "./cells.ts";
import { KEPT, nameKey, placesOf, type Role } from "./columns.ts";
import { readDate } from "./dates.ts";
import { type Dialect, own } from "./dialect.ts";

/** Knows a sheet's columns, and reads its rows. */
export function rowReader(path: string, header: readonly string[], dialect: Dialect) {
  const keys = header.map(nameKey);
  const known = new Map<Role, number[]>();
  const places = (role: Role) => known.get(role) ?? known.set(role, placesOf(header, role)).get(role) ?? [];
  for (const role of ["title", "status", "priority"] as const) {
    const [first = -1, second = -1] = places(role);
    if (second >= 0 && keys[first] === keys[second])
      throw new Error(`${path} has two columns called "${header[first]}". Rename or remove one.`);
  }

  return (raw: readonly string[], where: string) => {
    const cells = raw.map((cell) => (dialect === own ? dialect.unguard(cell) : dialect.unguard(cell.trim())));
    const used = new Set<number>();
    const at = (place = -1) => cells[place] ?? "";
    const take = (place = -1) => (used.add(place), at(place));
    const one = (role: Role) => take(places(role)[0]).trim();
    const all = (role: Role) =>
      places(role)
        .map(take)
        .filter((cell) => cell.trim());
    const named = (name: string) => (dialect === own ? take(keys.indexOf(nameKey(name))).trim() : "");
    function date(role: Role) {
      const [place] = places(role);
      const time = readDate(at(place).trim());
      if (time) take(place);
      return { time, unread: !time && at(place).trim() ? header[place ?? 0] : undefined };
    }

    const [key, title] = [plainKey(one("key")), one("title")];
    const [created, updated] = [date("created"), date("updated")];
    const listed = all("criteria").flatMap((cell) => criteriaIn(dialect.markdown(cell), dialect === own));
    const [status] = places("status");
    const state = dialect.status(at(status).trim(), (name) => at(keys.indexOf(nameKey(name))).trim());
    if (state.status === at(status).trim()) take(status);
    const record: SpecRecord = {
      where,
      key,
      id: Number(/^(?:\p{L}[\p{L}\d_]*-)?(\d+)$/u.exec(key)?.[1]) || undefined,
      title,
      description: dialect.markdown(take(places("description")[0])),
      criteria: dialect === own || listed.length > 0 ? listed : undefined,
      ...state,
      priority: dialect.priority(one("priority")),
      labels: all("labels").flatMap((cell) => dialect.labels(cell)),
      repositories: all("repositories").flatMap(listIn),
      createdAt: created.time,
      updatedAt: updated.time,
      order: Number(named("Order")) || undefined,
      needsReview: named("Needs review") !== "",
      addenda: jsonList(named("Addenda")),
    };
    const links = { needs: all("needs"), blocks: all("blocks"), parent: all("parent")[0] };

    const kept = new Map<string, string[]>();
    if (key && dialect !== own) kept.set(header[places("key")[0] ?? 0] ?? "", [key]);
    for (const [place, cell] of cells.entries()) {
      if (used.has(place) || cell.trim() === "") continue;
      const name = header[place]?.replace(KEPT, "") || `Column ${place + 1}`;
      if (!kept.get(name)?.push(cell)) kept.set(name, [cell]);
    }
    record.fields = Object.fromEntries(
      [...kept].map(([name, values]) => [name, values.length > 1 ? values : values[0]]),
    );
    const aliases = places("key").map((place) => plainKey(at(place)));
    return { record, links, aliases, unreadDates: [created.unread ?? [], updated.unread ?? []].flat() };
  };
}
