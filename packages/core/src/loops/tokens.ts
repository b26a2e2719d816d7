/** Each but `spec` is a whole section of a prompt, with its heading, or nothing. */
export const sectionTokens = {
  spec: "The spec, with its criteria and addenda",
  request: "What a revision or a follow-up asks for",
  checks: "The checks that Railyard runs",
  plan: "The latest plan",
  openspec: "How to plan, where the repository uses OpenSpec",
  feedback: "Why the work was last sent back",
  answers: "What people have answered",
  report: "What the writers said that they did",
  diff: "The change so far",
  receipt: "What the checks last gave",
  history: "How each step so far has ended",
} as const;
export type SectionToken = keyof typeof sectionTokens;

export const valueTokens = {
  "spec.id": "The spec's number",
  "spec.title": "Its title",
  "spec.description": "Its text",
  "spec.criteria": "Its criteria, one on each line",
  "spec.labels": "Its labels, one on each line",
  "spec.priority": "Its priority",
  "run.id": "The run's id",
  "run.branch": "Its branch",
  "run.baseCommit": "The commit that it started from",
  "run.changeId": "The name of its OpenSpec change, where the repository uses OpenSpec",
  "run.changedFiles": "The files changed so far, one on each line",
} as const;
export type ValueToken = keyof typeof valueTokens;

/** Of a step's latest result, as `steps.ID.FIELD`. Before its first, `visits` is 0 and the others are empty. */
export const resultFields = {
  outcome: "The edge that it took",
  summary: "One line on how it ended",
  output: "What it printed or reported",
  exitCode: "A shell step's exit code",
  score: "A review's score",
  visits: "How often it has finished",
} as const;
type ResultField = keyof typeof resultFields;

export type Token =
  | { kind: "section"; name: SectionToken }
  | { kind: "value"; name: ValueToken }
  | { kind: "result"; stepId: string; field: ResultField }
  | { kind: "constant"; name: string }
  | { kind: "command"; name: string };

const isKeyOf = <Table extends object>(table: Table, key: string): key is keyof Table & string =>
  Object.hasOwn(table, key);

export function parseToken(text: string): Token | undefined {
  if (isKeyOf(sectionTokens, text)) return { kind: "section", name: text };
  if (isKeyOf(valueTokens, text)) return { kind: "value", name: text };
  if (text.startsWith("const:")) return { kind: "constant", name: text.slice("const:".length) };
  if (text.startsWith("cmd:")) return { kind: "command", name: text.slice("cmd:".length) };
  const [, stepId, field = ""] = /^steps\.([^.]+)\.(\w+)$/.exec(text) ?? [];
  return stepId !== undefined && isKeyOf(resultFields, field) ? { kind: "result", stepId, field } : undefined;
}

export const isAboutSpec = (token: string) => token === "spec" || token.startsWith("spec.");
