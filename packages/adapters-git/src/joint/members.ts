import { posix } from "node:path";
import { refuse, type Workspace } from "@railyard/core";
import type { Site } from "../worktree/site.ts";

export interface Member {
  /** Of its folder. */
  name: string;
  site: Site;
  workspace: Workspace;
  /** Its part of a joint id. */
  own: (id: string) => string;
}

/** One after another, so that nothing is still running when one has failed. */
export async function inOrder<Value>(members: readonly Member[], work: (member: Member) => Promise<Value>) {
  const values: Value[] = [];
  for (const member of members) values.push(await work(member));
  return values;
}

export const under = <Item extends { path: string }>({ name }: Member, item: Item) => ({
  ...item,
  path: `${name}/${item.path}`,
});

/** Those that lie in the member, from its own root. */
export const pathsIn = ({ name }: Member, paths: readonly string[]) =>
  paths.filter((path) => path.startsWith(`${name}/`)).map((path) => path.slice(name.length + 1));

export function routerFor(members: readonly Member[]) {
  function find(given: string) {
    const [first, ...rest] = posix.normalize(given).split("/");
    const member = members.find(({ name }) => name === first);
    return member && { member, path: rest.join("/") };
  }
  function route(given: string) {
    const found = find(given);
    if (found) return found;
    const folders = members.map(({ name }) => `${name}/`).join(" or ");
    throw refuse(
      "runtime_recovery_blocked",
      `${given} is in none of the run's repositories. Begin it with ${folders}.`,
    );
  }
  return { find, route };
}
