import * as Effect from "effect/Effect";
import { type DeliveryContext, deliveryContext } from "../delivery/context.ts";
import { promised } from "../operations/use-case.ts";
import { type Configured, configure } from "../settings/configure.ts";
import { joinIds } from "./ids.ts";
import { jointOf } from "./launch.ts";
import { joinSettings } from "./settings.ts";
import { partsOf } from "./siblings.ts";
import { baseOf, standingCommit } from "./standing.ts";

/** A commit of one repository is verified beside the others as they stand, by the checks of all. Null for work in one. */
export const jointProof = Effect.fnUntraced(function* (context: DeliveryContext, commit: string, own: Configured) {
  const { ports, project, env } = context;
  const delivery = context.current();
  const members = [];
  for (const { id, rootId, flags } of partsOf(ports.store.read, delivery)) {
    const part = yield* deliveryContext(ports, id);
    const isOwn = rootId === delivery.rootId;
    const configured = isOwn
      ? own
      : yield* configure(ports, project, part.repository, { env, flag: flags, base: baseOf(part) });
    const at = isOwn ? commit : yield* standingCommit(part, configured.base.commit);
    members.push({ ...configured, conventional: false, at, tree: yield* promised(() => part.history.treeOf(at)) });
  }
  const [first, ...rest] = members;
  if (!first) return null;
  // As in one repository, a base can be older than the checks that the work was held to.
  const held = context.frozen.settings;
  const joined = joinSettings([first, ...rest]);
  const isCovered = held.checks.every((check) =>
    joined.checks.some(({ repository }) => repository === check.repository),
  );
  const settings = isCovered ? joined : held;
  const { shares, members: frozen } = jointOf(members, [delivery], () => "");
  const hasChecks = (name: string) => settings.checks.some(({ repository }) => repository === name);
  return {
    settings,
    commit: joinIds(members.map(({ at }) => at)),
    tree: joinIds(members.map(({ tree }) => tree)),
    run: { shares: shares.map((share) => ({ ...share, hasChecks: hasChecks(share.name) })), members: frozen },
  };
});
