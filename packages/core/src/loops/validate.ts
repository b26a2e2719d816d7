import type { z } from "zod";
import { describeIssues } from "../errors.ts";
import { branchErrors } from "./branches.ts";
import { type Definition, limitsSchema, type LoopError, STEP_ID } from "./definition.ts";
import { END, type Graph, reachableFrom, START, type Step, stepIn } from "./loop.ts";
import { commands } from "./prompts/commands.ts";
import { expandTemplate, tokensOf } from "./template.ts";
import { parseToken } from "./tokens.ts";

export interface KindShape<Config = unknown> {
  config: z.ZodType<Config>;
  outcomes(config: Config): readonly string[];
  /** The fields of its configuration that are prose with tokens. */
  templates?: readonly string[];
  /** The tokens that it names elsewhere. */
  tokens?(config: Config): readonly { field: string; token: string }[];
}

/** A kind that a user's loop can have. */
export interface OfferedKind extends KindShape {
  name: string;
  summary: string;
  /** What a new step of it starts with. */
  example: Step["config"];
  /** Where they do not depend on its configuration. */
  fixedOutcomes?: readonly string[];
}

/** What a loop may name. */
export interface Vocabulary {
  kinds: ReadonlyMap<string, OfferedKind>;
  constants: ReadonlyMap<string, string>;
}

export const withCommands = (template: string) =>
  expandTemplate(template, (token) => (token.startsWith("cmd:") ? commands.get(token.slice(4))?.prompt : undefined));

/** The configuration with its faulty fields taken from the kind's example, so that one error hides no other. */
function readConfig({ config }: Step, kind: OfferedKind) {
  const parsed = kind.config.safeParse(config);
  if (parsed.success) return { issues: [], usable: parsed.data, faulty: [] };
  const { issues } = parsed.error;
  const faulty = issues.flatMap((issue) =>
    issue.code === "unrecognized_keys" && issue.path.length === 0 ? issue.keys : String(issue.path[0]),
  );
  const sound = Object.entries(config).filter(([field]) => !faulty.includes(field));
  return { issues, faulty, usable: kind.config.safeParse({ ...kind.example, ...Object.fromEntries(sound) }).data };
}

/** Undefined while its kind or its configuration leaves that open. */
export function outcomesOf(step: Step, kinds: Vocabulary["kinds"]) {
  const kind = kinds.get(step.kind);
  const usable = kind && readConfig(step, kind).usable;
  return usable === undefined ? kind?.fixedOutcomes : kind?.outcomes(usable);
}

/** With those of the commands that it names. */
export function tokensIn(step: Step, kinds: Vocabulary["kinds"]) {
  const kind = kinds.get(step.kind);
  if (!kind) return [];
  const { usable, faulty } = readConfig(step, kind);
  const inProse = (kind.templates ?? []).flatMap((field) => {
    const text = step.config[field];
    return typeof text === "string" ? tokensOf(withCommands(text)).map((token) => ({ field, token })) : [];
  });
  const elsewhere = usable === undefined ? [] : (kind.tokens?.(usable) ?? []);
  return [...inProse, ...elsewhere.filter(({ field }) => !faulty.includes(field))];
}

function whyUnknown(text: string, graph: Graph, { constants }: Vocabulary) {
  const token = parseToken(text);
  if (!token) return "there is no such token. For the braces themselves, write \\{{";
  if (token.kind === "command")
    return commands.has(token.name) ? "a command is a prompt, and has no place here" : "there is no such command";
  if (token.kind === "constant" && !constants.has(token.name)) return "there is no such constant";
  return token.kind === "result" && !stepIn(graph, token.stepId) ? "there is no such step" : undefined;
}

const describe = (issue: z.core.$ZodIssue) => describeIssues({ issues: [issue] });

function stepErrors(step: Step, graph: Graph, vocabulary: Vocabulary) {
  const errors: LoopError[] = [];
  const { id: stepId, maxVisits = 1 } = step;
  const report = (code: LoopError["code"], message: string, place?: Partial<LoopError>) =>
    errors.push({ code, message, stepId, ...place });

  if (!STEP_ID.test(stepId))
    report("INVALID_NODE", `"${stepId}" cannot be an id. Use a letter, then up to 39 letters, digits, - and _.`);
  if (!Number.isInteger(maxVisits) || maxVisits < 1 || maxVisits > 1000)
    report("INVALID_CONFIG", `"${stepId}": maxVisits must be a whole number from 1 to 1000.`, { field: "maxVisits" });
  const kind = vocabulary.kinds.get(step.kind);
  if (!kind) {
    report("INVALID_NODE", `"${stepId}" has the unknown kind "${step.kind}". Correct it, or install its plugin.`);
    return errors;
  }
  for (const issue of readConfig(step, kind).issues)
    report("INVALID_CONFIG", `"${stepId}": ${describe(issue)}.`, { field: issue.path[0]?.toString() });
  for (const { field, token } of new Map(tokensIn(step, vocabulary.kinds).map((one) => [one.token, one])).values()) {
    const why = whyUnknown(token, graph, vocabulary);
    if (why) report("UNKNOWN_TOKEN", `"${stepId}" names {{${token}}}, and ${why}.`, { field });
  }

  const outcomes = outcomesOf(step, vocabulary.kinds);
  const leaving = [...graph.edges.entries()].filter(([, { from }]) => from === stepId);
  for (const [edge, { on, to }] of leaving) {
    if (outcomes && !outcomes.includes(on))
      report("INVALID_BRANCH", `"${stepId}" has no outcome "${on}". It has: ${outcomes.join(", ") || "none"}.`, {
        edge,
      });
    if (step.kind === "decider" && on === "continue" && stepIn(graph, to)?.kind === END)
      report("INVALID_BRANCH", `"${stepId}" leads to an end on "continue". Lead it to more work.`, { edge });
  }
  for (const outcome of outcomes ?? []) {
    const targets = new Set(leaving.flatMap(([, { on, to }]) => (on === outcome ? to : [])));
    if (targets.size === 0) report("DEAD_END", `No edge leaves "${stepId}" on "${outcome}".`);
    if (targets.size > 1)
      report("UNSUPPORTED_BRANCHING", `Two edges leave "${stepId}" on "${outcome}". For both, use a parallel step.`);
  }
  return errors;
}

function edgeErrors(graph: Graph) {
  const seen = new Set<string>();
  return graph.edges.flatMap(({ from, on, to }, edge) => {
    const errors: LoopError[] = [];
    const stepId = (stepIn(graph, from) ?? stepIn(graph, to))?.id ?? null;
    const report = (code: LoopError["code"], message: string) => errors.push({ code, message, stepId, edge });
    for (const id of new Set([from, to]))
      if (!stepIn(graph, id))
        report("DANGLING_EDGE", `The edge from "${from}" on "${on}" names "${id}", and there is no such step.`);
    if (stepIn(graph, to)?.kind === START) report("INVALID_BRANCH", `"${from}" leads back to the start.`);
    const key = JSON.stringify([from, on, to]);
    if (seen.has(key)) report("DUPLICATE_EDGE", `The edge from "${from}" on "${on}" is there twice.`);
    seen.add(key);
    return errors;
  });
}

function shapeErrors(graph: Graph) {
  const errors: LoopError[] = [];
  const report = (code: LoopError["code"], stepId: string | null, message: string) =>
    errors.push({ code, message, stepId });
  const idsOf = (kind: string) => graph.steps.filter((step) => step.kind === kind).map(({ id }) => id);
  const [starts, ends] = [idsOf(START), idsOf(END)];
  if (starts.length === 0) report("NO_START", null, "The loop has no start step.");
  for (const id of starts.slice(1)) report("MULTIPLE_START", id, `"${id}" is a second start step.`);
  if (ends.length === 0) report("NO_END", null, "The loop has no end step.");

  const reached = reachableFrom(graph.edges, starts);
  const ids = new Set<string>();
  for (const { id } of graph.steps) {
    // Ids name folders, and some file systems ignore case.
    if (ids.has(id.toLowerCase())) report("DUPLICATE_NODE", id, `Two steps have the id "${id}".`);
    ids.add(id.toLowerCase());
    if (starts.length > 0 && !reached.has(id)) report("ORPHAN_NODE", id, `No path leads to "${id}".`);
  }
  return errors;
}

/** All that is wrong with a loop. Cycles are legal: limits bound them. */
export function validateLoop(loop: Graph & Partial<Pick<Definition, "limits">>, vocabulary: Vocabulary): LoopError[] {
  const limitIssues = limitsSchema.safeParse(loop.limits ?? {}).error?.issues ?? [];
  return [
    ...limitIssues.map((issue): LoopError => ({
      code: "INVALID_CONFIG",
      stepId: null,
      field: issue.path[0]?.toString(),
      message: `The limits: ${describe(issue)}.`,
    })),
    ...shapeErrors(loop),
    ...loop.steps.flatMap((step) => stepErrors(step, loop, vocabulary)),
    ...edgeErrors(loop),
    ...branchErrors(loop),
  ];
}
