import type { LoopError } from "./definition.ts";
import {
  END,
  type Graph,
  isStrong,
  isSuccessEnd,
  JOIN,
  PARALLEL,
  reachableFrom,
  START,
  type Step,
  stepIn,
} from "./loop.ts";

/** Each branch of a parallel step: the steps that belong to it, and the joins at which it stops. */
export function branchesOf(graph: Graph, parallel: Step) {
  const kindOf = (id: string) => stepIn(graph, id)?.kind;
  const isBoundary = (id: string) => kindOf(id) === JOIN || kindOf(id) === PARALLEL;
  return graph.edges
    .filter(({ from }) => from === parallel.id)
    .map(({ on: name, to: first }) => {
      const reached = [...reachableFrom(graph.edges, [first], ({ from }) => !isBoundary(from))];
      const steps = reached.flatMap((id) => stepIn(graph, id) ?? []);
      return { name, first, steps, joins: steps.filter(({ kind }) => kind === JOIN).map(({ id }) => id) };
    });
}

export const joinOf = (graph: Graph, parallel: Step) => branchesOf(graph, parallel).flatMap(({ joins }) => joins)[0];

/** The steps that the run itself can get to, as against its branches. A join is among them only by way of its parallel step. */
function trunkOf(graph: Graph) {
  const parallels = graph.steps.filter(({ kind }) => kind === PARALLEL);
  const edges = [
    ...graph.edges.filter(({ from }) => !parallels.some(({ id }) => id === from)),
    ...parallels.map((parallel) => ({ from: parallel.id, on: "", to: joinOf(graph, parallel) ?? parallel.id })),
  ];
  return reachableFrom(
    edges,
    graph.steps.filter(({ kind }) => kind === START).map(({ id }) => id),
  );
}

function whyNotInBranch(step: Step) {
  if (step.kind === PARALLEL) return "branches cannot be nested or lead back to a parallel step";
  if (isStrong(step)) return "the strong repairer has one attempt for the whole run, so it works only after the join";
  if (isSuccessEnd(step)) return "a branch ends at its join, or at a failure";
  return step.kind === "commit" || step.kind === "archive"
    ? "only the joined work can be committed or archived"
    : undefined;
}

/** Branches must keep apart from each other and from the rest, and all meet at one join of their own. */
export function branchErrors(graph: Graph): LoopError[] {
  const errors: LoopError[] = [];
  const report = (stepId: string, message: string) => errors.push({ code: "INVALID_BRANCH", stepId, message });
  const trunk = trunkOf(graph);
  const owners = new Map<string, string>();
  const joined = new Map<string, string>();

  for (const parallel of graph.steps.filter(({ kind }) => kind === PARALLEL)) {
    const branches = branchesOf(graph, parallel);
    for (const { name, steps, joins } of branches) {
      const branch = `the branch "${name}" of "${parallel.id}"`;
      if (joins.length === 0) report(parallel.id, `No path leads from ${branch} to a join.`);
      for (const step of steps) {
        const why = whyNotInBranch(step);
        const other = trunk.has(step.id) ? "the rest of the loop" : owners.get(step.id);
        if (why) report(step.id, `"${step.id}" is in ${branch}, and ${why}.`);
        else if (step.kind === JOIN || step.kind === END) continue;
        else if (other) report(step.id, `"${step.id}" is in ${branch} and in ${other}. Give each a step of its own.`);
        owners.set(step.id, branch);
      }
    }
    const joins = [...new Set(branches.flatMap((branch) => branch.joins))];
    if (joins.length > 1)
      report(parallel.id, `The branches of "${parallel.id}" lead to several joins. Lead all to one.`);
    for (const join of joins) {
      if (joined.has(join))
        report(join, `"${join}" joins both "${joined.get(join)}" and "${parallel.id}". Add a join.`);
      joined.set(join, parallel.id);
    }
  }

  for (const { from, to } of graph.edges)
    if (stepIn(graph, to)?.kind === JOIN && trunk.has(from) && stepIn(graph, from)?.kind !== PARALLEL)
      report(to, `"${from}" leads to the join "${to}", and is in no branch.`);
  return errors;
}
