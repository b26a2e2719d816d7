import {
  type Edge,
  freeId,
  isStrong,
  isSuccessEnd,
  type Loop,
  reachableFrom,
  START,
  type Step,
  stepIn,
} from "./loop.ts";
import { repairerPrompt } from "./prompts/repairer.ts";

/** For each kind, the outcomes that say that the work is not good enough. */
const FAILURES = new Map([
  ["verify", ["failed", "no_changes"]],
  ["commit", ["rejected"]],
  ["review", ["rejected"]],
  ["archive", ["failed"]],
]);

/**
 * Leads every failure of the work to the strong repairer, which then leads back to the nearest checks before it. Each step
 * that has an agent gets a strong twin, for when that agent gives nothing usable. The engine lets only one of all these run.
 */
export function withStrongRepair(given: Loop): Loop {
  const inBranch = ({ id }: Step) => given.forks?.some((fork) => stepIn(fork.loop, id));
  const own = given.steps.filter((step) => !inBranch(step));
  const loop = { ...given, steps: [...given.steps], edges: [...given.edges] };
  const backwards = given.edges.map(({ from, on, to }) => ({ from: to, on, to: from }));

  const repairs = new Map<string, string>();
  function repairBefore(verify: string) {
    const id = repairs.get(verify) ?? freeId(loop, "strong-repair");
    if (repairs.has(verify)) return id;
    repairs.set(verify, id);
    loop.steps.push({
      id,
      kind: "agent",
      config: { role: "fixer", like: "developer", prompt: repairerPrompt, strong: true },
    });
    loop.edges.push({ from: id, on: "done", to: verify });
    return id;
  }

  const isFailure = ({ from, on, to }: Edge) =>
    own.some(({ id, kind }) => id === from && FAILURES.get(kind)?.includes(on)) && !isSuccessEnd(stepIn(given, to));
  for (const [index, edge] of given.edges.entries()) {
    if (!isFailure(edge)) continue;
    const isChecks = (id: string) => own.some((step) => step.id === id && step.kind === "verify");
    // Where no checks come before it, the step that failed has the last word.
    const verify = [...reachableFrom(backwards, [edge.from])].find(isChecks) ?? edge.from;
    // A failure that is the way to further work, as that of a test which is written first, is no failure of the work.
    const onward = [...reachableFrom(given.edges, [edge.to])];
    if (!onward.includes(edge.from) && onward.some((id) => isSuccessEnd(stepIn(given, id)))) continue;
    loop.edges[index] = { ...edge, to: repairBefore(verify) };
  }

  const reached = reachableFrom(
    loop.edges,
    loop.steps.filter(({ kind }) => kind === START).map(({ id }) => id),
  );
  loop.steps = loop.steps.filter(({ id }) => reached.has(id) || id === loop.finally);
  loop.edges = loop.edges.filter(({ from }) => reached.has(from));

  for (const step of loop.steps.filter((one) => "role" in one.config && !isStrong(one) && !inBranch(one))) {
    const { session: _session, ...config } = step.config;
    const rescue = freeId(loop, `${step.id}-strong`);
    loop.steps = [
      ...loop.steps.map((one) => (one === step ? { ...step, rescue } : one)),
      { id: rescue, kind: step.kind, config: { ...config, strong: true } },
    ];
    loop.edges.push(...loop.edges.filter(({ from }) => from === step.id).map((edge) => ({ ...edge, from: rescue })));
  }
  return loop;
}
