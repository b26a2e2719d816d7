import type { Settings } from "../settings/settings.ts";
import { branchesOf, joinOf } from "./branches.ts";
import { withClosing, withTeardown } from "./closing.ts";
import { DEFAULT_MAX_ITERATIONS, type Definition, limitsSchema } from "./definition.ts";
import { END, type Fork, FORKED, JOIN, type Loop, PARALLEL, START, type Step, step } from "./loop.ts";
import { isAboutSpec, parseToken } from "./tokens.ts";
import { tokensIn, type Vocabulary, withCommands } from "./validate.ts";

/** A plugin's kinds are named `PLUGIN.STEP`. */
const isPluginKind = (kind: string) => kind.includes(".");

/** With its defaults and its commands written out, so that no later version reads it in another way. */
function freezeStep({ id, kind: name, title, config: given, maxVisits }: Step, { kinds }: Vocabulary): Step {
  const kind = kinds.get(name);
  const config = kind?.config.parse(given);
  if (isPluginKind(name))
    return {
      id,
      title,
      maxVisits,
      kind: "plugin",
      config: { use: name, with: given, outcomes: kind?.outcomes(config) },
    };
  const fields = Object.entries(config ?? {}).map(([field, value]: [string, unknown]) => [
    field,
    typeof value === "string" && kind?.templates?.includes(field) ? withCommands(value) : value,
  ]);
  return { id, title, maxVisits, kind: name, config: Object.fromEntries(fields) as Step["config"] };
}

/** Each branch as a loop of its own, in which the join is the successful end. */
function forksOf(loop: Loop, parallel: Step, settings: Settings): Fork[] {
  const start = loop.steps.find(({ kind }) => kind === START) ?? step(START, START);
  return branchesOf(loop, parallel).map(({ name, first, steps }) => {
    const inner = new Set(steps.filter(({ kind }) => kind !== JOIN).map(({ id }) => id));
    const branch: Loop = {
      ...loop,
      steps: [start, ...steps.map((one) => (one.kind === JOIN ? step(one.id, END, { outcome: "success" }) : one))],
      edges: [{ from: start.id, on: "ready", to: first }, ...loop.edges.filter(({ from }) => inner.has(from))],
    };
    return { stepId: parallel.id, name, loop: withTeardown(branch, settings), isCandidate: false };
  });
}

const allTokens = ({ steps }: Definition, { kinds }: Vocabulary) =>
  steps.flatMap((one) => tokensIn(one, kinds).map(({ token }) => token));

/** A loop that names nothing of a spec runs without one. */
export const takesSpec = (definition: Definition, vocabulary: Vocabulary) =>
  allTokens(definition, vocabulary).some(isAboutSpec);

/** The graph that a run freezes, for a definition that is valid. */
export function compileLoop(id: string, definition: Definition, vocabulary: Vocabulary, settings: Settings): Loop {
  const { maxIterations = DEFAULT_MAX_ITERATIONS, timeoutMinutes } = limitsSchema.parse(definition.limits);
  const tokens = allTokens(definition, vocabulary).map(parseToken);
  const drawn: Loop = {
    id,
    steps: definition.steps.map((one) => freezeStep(one, vocabulary)),
    edges: definition.edges,
    limits: { maxIterations, timeoutMinutes: timeoutMinutes || undefined },
    constants: [...vocabulary.constants].filter(([name]) =>
      tokens.some((token) => token?.kind === "constant" && token.name === name),
    ),
  };
  const parallels = drawn.steps.filter(({ kind }) => kind === PARALLEL);
  const joined = {
    ...drawn,
    edges: [...drawn.edges, ...parallels.map((one) => ({ from: one.id, on: FORKED, to: joinOf(drawn, one) ?? "" }))],
    forks: parallels.length > 0 ? parallels.flatMap((one) => forksOf(drawn, one, settings)) : undefined,
  };
  return withTeardown(withClosing(joined, takesSpec(definition, vocabulary)), settings);
}

/** A loop can tighten the project's limit on cost, and sets its own on an agent's time. */
export function settingsUnder({ limits }: Definition, settings: Settings, costIsFlagged: boolean): Settings {
  const { maxCostUsd, agentTimeoutMinutes = settings.agentTimeoutMinutes } = limitsSchema.parse(limits);
  return {
    ...settings,
    agentTimeoutMinutes: agentTimeoutMinutes || 1440,
    maxCostUsd:
      maxCostUsd === undefined || costIsFlagged
        ? settings.maxCostUsd
        : Math.min(maxCostUsd, settings.maxCostUsd ?? Infinity),
  };
}
