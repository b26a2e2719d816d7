import type { Settings } from "../settings/settings.ts";
import {
  type Edge,
  edgesOf,
  END,
  FORKED,
  freeId,
  isSuccessEnd,
  type Loop,
  PARALLEL,
  reachableFrom,
  step,
  stepIn,
} from "./loop.ts";

/** Kinds, or outcomes of them, that leave the code as they found it. An answer may come with an edit by hand. */
const KEEPERS = ["review", "condition", "decider", "verify", "openspec", "gate approved", "archive done"];

/**
 * Wherever a graph could succeed with work that is not committed, it is led through the checks and a commit first.
 * Without a spec, there may be nothing to change.
 */
export function withClosing(loop: Loop, needsChange: boolean): Loop {
  const kindOf = ({ from }: Edge) => stepIn(loop, from)?.kind ?? "";
  const commits = (edge: Edge) => kindOf(edge) === "commit" && edge.on === "committed";
  const keeps = (edge: Edge) => [kindOf(edge), `${kindOf(edge)} ${edge.on}`].some((one) => KEEPERS.includes(one));
  const edges = loop.edges.filter((edge) => kindOf(edge) !== PARALLEL || edge.on === FORKED);
  const changing = edges.filter((edge) => !commits(edge) && !keeps(edge));
  const uncommitted = reachableFrom(
    edges,
    changing.map(({ to }) => to),
    keeps,
  );
  const open = edges.filter(
    (edge) => isSuccessEnd(stepIn(loop, edge.to)) && (keeps(edge) ? uncommitted.has(edge.from) : !commits(edge)),
  );
  if (!open[0]) return loop;

  const [verify, commit, failed] = [
    freeId(loop, "final-verify"),
    freeId(loop, "final-commit"),
    freeId(loop, "unproven"),
  ];
  const done = open[0].to;
  return {
    ...loop,
    steps: [...loop.steps, step(verify, "verify"), step(commit, "commit"), step(failed, END, { outcome: "failure" })],
    edges: [
      ...loop.edges.map((edge) => (open.includes(edge) ? { ...edge, to: verify } : edge)),
      ...edgesOf({
        [verify]: { passed: commit, failed, no_changes: needsChange ? failed : done },
        [commit]: { committed: done, changed: verify, rejected: failed },
      }),
    ],
  };
}

export function withTeardown(loop: Loop, { teardown }: Pick<Settings, "teardown">): Loop {
  const id = freeId(loop, "teardown");
  return teardown.length > 0 ? { ...loop, steps: [...loop.steps, step(id, "teardown")], finally: id } : loop;
}
