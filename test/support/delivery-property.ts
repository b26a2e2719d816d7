import fc from "fast-check";
import { expect } from "vitest";
import { actions, terminalDecisions } from "../../packages/core/src/delivery/delivery.ts";
import { desk } from "./deliveries.ts";

const openPr = (d) => d.hub.prs.find(({ state }) => state === "open");
const fail =
  (method, flags = {}) =>
  (d) =>
    (d.forge.failures[method] = [Object.assign(new Error("Scripted"), flags)]);

/** What can happen between two decisions. */
const happenings = {
  revise: (d, delivery) => d.revise(delivery, { note: "More", agent: "mktemp XXXXXX" }),
  "failed revision": (d, delivery) => d.revise(delivery, { note: "More", agent: "mktemp XXXXXX; false" }),
  update: (d, delivery) => d.update(delivery, "true"),
  restore: (d, delivery) => d.railyard.restoreDelivery(d.at(delivery)),
  restart: (d) => d.restart(),
  watch: (d) => d.pass(3600),
  clean: (d) => d.railyard.cleanUp({ undecided: true, force: true }),
  "forge merges": (d) => openPr(d) && d.hub.merge(openPr(d)),
  "forge closes": (d) => openPr(d) && d.hub.setState(openPr(d), "closed"),
  "forge reopens": (d) => d.hub.prs[0]?.state === "closed" && d.hub.setState(d.hub.prs[0], "open"),
  "someone pushes": (d, _, turn) =>
    openPr(d) && d.theirs.push(d.hub.push(openPr(d).headBranch, { [`theirs-${turn}`]: "" })),
  "base moves": (d, _, turn) => d.hub.push("main", { [`base-${turn}`]: "" }),
  "create fails late": fail("create", { late: true }),
  "close fails late": fail("close", { late: true }),
  "forge is down": fail("get"),
};

const step = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom(...Object.keys(happenings)) },
  { weight: 1, arbitrary: fc.constantFrom(...actions) },
  // A legal action, so that sequences get somewhere: the first, which goes forward, more often than not.
  { weight: 3, arbitrary: fc.constantFrom(0, 0, 0, 0, 1, 2, 3) },
);

/** Random decisions and forge changes, on real repositories. Gives the decisions that were reached. */
export async function checkDeliveryInvariants({ seed, numRuns }) {
  const reached = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 14 }), async (steps) => {
      const d = Object.assign(await desk({ forge: true }), { theirs: [] });
      await d.run({ agent: "mktemp XXXXXX" });
      const all = async () => (await d.railyard.listDeliveries({ projectId: d.projectId })).deliveries;
      const ended = new Map();
      const commits = new Set();

      for (const [turn, chosen] of steps.entries()) {
        const [latest] = await all();
        const legal = latest.legalActions;
        const name = typeof chosen === "number" ? (legal[chosen % legal.length] ?? "restore") : chosen;
        try {
          await (happenings[name] ? happenings[name](d, latest, turn) : d.decide(latest, name));
        } catch (error) {
          // A refusal is an answer. A defect is not.
          if (error.name !== "RailyardError" || error.code === "internal_error") throw error;
        }
        await d.pass(0);

        const deliveries = await all();
        for (const { deliveryId, decision, head, pullRequest, runs } of deliveries) {
          reached.add(decision);
          expect(decision).toBe(ended.get(deliveryId) ?? decision);
          if (terminalDecisions.includes(decision)) ended.set(deliveryId, decision);
          expect(pullRequest !== null || !["pr_draft", "pr_ready", "pr_closed"].includes(decision)).toBe(true);
          for (const kept of [head?.commit, ...runs.map(({ snapshot }) => snapshot)]) if (kept) commits.add(kept);
        }
        expect(deliveries.length - ended.size).toBeLessThanOrEqual(1);
        expect(d.hub.prs.length).toBeLessThanOrEqual(1);
      }

      for (const commit of commits)
        expect(d.repo.git("for-each-ref", "--contains", commit, "refs/heads", "refs/railyard")).not.toBe("");
      for (const commit of d.theirs) expect(d.hub.remote.git("branch", "--contains", commit)).not.toBe("");
      await d.railyard.close();
    }),
    { seed, numRuns, endOnFailure: true },
  );
  return reached;
}
