import type { z } from "zod";
import { describeIssues } from "../errors.ts";
import { END, endConfigSchema, type Loop, START } from "./loop.ts";

export interface KindShape<Config = unknown> {
  config: z.ZodType<Config>;
  outcomes(config: Config): readonly string[];
}

interface LoopError {
  code: string;
  message: string;
}

const endKind: KindShape = { config: endConfigSchema, outcomes: () => [] };

function reachableFrom(loop: Loop, roots: string[]) {
  const reached = new Set(roots);
  for (const id of reached) for (const edge of loop.edges) if (edge.from === id) reached.add(edge.to);
  return reached;
}

/** All that is wrong with a graph. Cycles are legal: visit limits bound them. */
export function validateLoop(loop: Loop, kinds: ReadonlyMap<string, KindShape>): LoopError[] {
  const errors: LoopError[] = [];
  const report = (code: string, message: string) => errors.push({ code, message });

  const starts = loop.steps.filter((step) => step.kind === START).map((step) => step.id);
  if (starts.length === 0) report("NO_START", "The loop has no start step.");
  if (starts.length > 1) report("MULTIPLE_START", "The loop has more than one start step.");
  if (!loop.steps.some((step) => step.kind === END)) report("NO_END", "The loop has no end step.");

  const ids = new Set<string>();
  const reached = reachableFrom(loop, starts);
  for (const step of loop.steps) {
    if (ids.has(step.id)) report("DUPLICATE_NODE", `Two steps have the id "${step.id}".`);
    ids.add(step.id);
    const isFinal = step.id === loop.finally;
    if (isFinal && reached.has(step.id)) report("INVALID_BRANCH", `"${step.id}" runs last, so no edge may lead to it.`);
    if (!isFinal && starts.length > 0 && !reached.has(step.id)) report("ORPHAN_NODE", `No path leads to "${step.id}".`);

    const kind = step.kind === END ? endKind : kinds.get(step.kind);
    if (!kind || !step.id.trim()) {
      report("INVALID_NODE", kind ? "A step has no id." : `"${step.id}" has the unknown kind "${step.kind}".`);
      continue;
    }
    const config = kind.config.safeParse(step.config);
    if (!config.success) {
      report("INVALID_CONFIG", `"${step.id}": ${describeIssues(config.error)}`);
      continue;
    }
    const outcomes = isFinal ? [] : kind.outcomes(config.data);
    const leaving = loop.edges.filter((edge) => edge.from === step.id);
    for (const { on } of leaving)
      if (!outcomes.includes(on)) report("INVALID_BRANCH", `"${step.id}" has no outcome "${on}".`);
    for (const outcome of outcomes) {
      const edges = leaving.filter(({ on }) => on === outcome).length;
      if (edges === 0) report("DEAD_END", `No edge leaves "${step.id}" on "${outcome}".`);
      if (edges > 1) report("UNSUPPORTED_BRANCHING", `Two edges leave "${step.id}" on "${outcome}".`);
    }
  }

  for (const id of [...loop.edges.flatMap(({ from, to }) => [from, to]), ...(loop.finally ? [loop.finally] : [])])
    if (!ids.has(id)) report("DANGLING_EDGE", `There is no step "${id}".`);
  for (const { from, to } of loop.edges)
    if (starts.includes(to)) report("INVALID_BRANCH", `"${from}" leads back to the start.`);
  return errors;
}
