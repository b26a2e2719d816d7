import type { Guard } from "../../runs/attempt.ts";
import type { Variables } from "../../settings/environment.ts";
import { runAll, tracesSince } from "../../verification/bench.ts";
import { type Command, wasEnded } from "../../verification/command.ts";
import type { Receipt } from "../../verification/receipt.ts";
import { currentCode } from "../code.ts";
import { clearTraces } from "../traces.ts";
import type { Inquiry } from "./inquiry.ts";

/** An agent that ran the checks itself has made their by-products again. With other content, it may mean the file. */
export async function clearRemadeLeftovers(inquiry: Inquiry) {
  const { workspace, bench, leftovers } = inquiry;
  if (leftovers.length === 0) return;
  const { changes } = await currentCode(inquiry);
  const remade = changes.filter(({ path, object }) =>
    leftovers.some((one) => one.path === path && one.object === object),
  );
  await workspace.setAside(
    remade.map(({ path }) => path),
    bench.nextFolder("leftovers"),
  );
}

/** Runs checks where the agent worked, and moves away what they create. `altered` are the tracked files that they changed. */
export async function checkInWorktree(
  inquiry: Inquiry,
  kind: Receipt["kind"],
  tree: string,
  checks: readonly Command[],
  extra: Variables = {},
) {
  const { workspace, bench, report, leftovers } = inquiry;
  const guard: Guard = { against: "checks", tree };
  await report.progress({ guard });
  const results = await runAll({ ...bench, env: { ...bench.env, ...extra } }, "check", checks).catch(
    async (error: unknown) => {
      await clearTraces(inquiry, guard);
      throw error;
    },
  );
  // A check that was ended may have been about to put something back.
  if (results.some(wasEnded)) await clearTraces(inquiry, guard);
  const { changes, created, altered } = await tracesSince(workspace, tree);
  const isLeftover = (path: string) => leftovers.some((leftover) => leftover.path === path);
  await workspace.setAside([...created, ...altered.filter(isLeftover)], bench.nextFolder("leftovers"));
  for (const { status, path, object } of changes) if (status === "added") leftovers.push({ path, object });
  return { receipt: await inquiry.record(kind, tree, results, altered.length === 0), altered };
}
