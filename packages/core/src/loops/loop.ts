import { z } from "zod";

/** Bounds every cycle whose steps name no limit of their own. */
export const DEFAULT_MAX_VISITS = 100;

const stepSchema = z.object({
  id: z.string(),
  /** A kind from the registry. It gives `config` its meaning and names the outcomes. */
  kind: z.string(),
  title: z.string().optional(),
  config: z.record(z.string(), z.unknown()).default({}),
  maxVisits: z.int().min(1).max(1000).optional(),
  /** The strong step that takes over if this one's agent gives nothing usable. */
  rescue: z.string().optional(),
});
export type Step = z.infer<typeof stepSchema>;

export const edgeSchema = z.object({ from: z.string(), on: z.string(), to: z.string() });
export type Edge = z.infer<typeof edgeSchema>;

/** One of the parts into which a step splits a run. Each is a run of its own, in its own worktree. */
export interface Fork {
  stepId: string;
  name: string;
  loop: Loop;
  /** It makes a whole, verified commit, with an agent of its own. */
  isCandidate: boolean;
}

/** A graph as the engine runs it. */
export interface Loop {
  id: string;
  steps: Step[];
  /** One for each outcome of each step. */
  edges: Edge[];
  /** A step outside the edges that runs before the run ends, however it ends. */
  finally?: string;
  limits?: { maxIterations: number; timeoutMinutes?: number };
  /** The constants that its steps name. */
  constants?: [name: string, value: string][];
  forks?: Fork[];
}

export const loopSchema: z.ZodType<Loop> = z.object({
  id: z.string(),
  steps: z.array(stepSchema),
  edges: z.array(edgeSchema),
  finally: z.string().optional(),
  limits: z.object({ maxIterations: z.int(), timeoutMinutes: z.number().optional() }).optional(),
  constants: z.array(z.tuple([z.string(), z.string()])).optional(),
  forks: z
    .array(z.object({ stepId: z.string(), name: z.string(), loop: z.lazy(() => loopSchema), isCandidate: z.boolean() }))
    .optional(),
});

export type Graph = Pick<Loop, "steps" | "edges">;

/** The kinds that give a graph its shape: where it begins and stops, and where it splits and meets again. */
export const START = "start";
export const END = "end";
export const PARALLEL = "parallel";
export const JOIN = "join";

/** The outcome on which a run goes from the step that split it to the one that waits for its parts. */
export const FORKED = "forked";

export const endConfigSchema = z.strictObject({
  outcome: z.enum(["success", "failure"]),
  message: z.string().trim().max(2000).optional().describe("For a failure: what the run gives as its reason."),
});

export const isSuccessEnd = (step: Step | undefined) => step?.kind === END && step.config.outcome === "success";

/** The strong repairer takes it. */
export const isStrong = (step: Step | undefined) => step?.config.strong === true;

export const stepIn = ({ steps }: Graph, id: string | undefined) => steps.find((step) => step.id === id);

export const step = (id: string, kind: string, config: Step["config"] = {}, maxVisits?: number): Step => ({
  id,
  kind,
  config,
  maxVisits,
});

/** Edges, written as `{ from: { outcome: to } }`. */
export const edgesOf = (routes: Record<string, Record<string, string>>): Edge[] =>
  Object.entries(routes).flatMap(([from, outcomes]) => Object.entries(outcomes).map(([on, to]) => ({ from, on, to })));

/** The steps that can be got to along the edges that `passes` lets through, nearest first, with the roots. */
export function reachableFrom(edges: readonly Edge[], roots: Iterable<string>, passes = (_edge: Edge) => true) {
  const reached = new Set(roots);
  for (const id of reached) for (const edge of edges) if (edge.from === id && passes(edge)) reached.add(edge.to);
  return reached;
}

/** The wanted id, with a number if a step has it already. */
export function freeId(graph: Graph, wanted: string) {
  let id = wanted;
  for (let number = 2; stepIn(graph, id); number++) id = `${wanted}-${number}`;
  return id;
}
