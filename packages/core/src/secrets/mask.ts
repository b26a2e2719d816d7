import type { Variables } from "../settings/environment.ts";
import type { Workspace } from "../workspaces/workspace.ts";
import { type KnownSecret, secretsInFile, secretsInVariables } from "./known.ts";

/** No known secret is shorter, so it can stand in a secret's place in a file. */
export const MASK = "[masked]";

const inJson = (text: string) => JSON.stringify(text).slice(1, -1);
const inUrl = (text: string) => (/\p{Surrogate}/u.test(text) ? text : encodeURIComponent(text));

/** A provider's JSON may quote a tool's JSON, so a value may be escaped twice. */
export const formsOf = (value: string) => [...new Set([value, inJson(value), inJson(inJson(value)), inUrl(value)])];

/** A copy of plain data, with each string changed. */
export function mapStrings<Data>(data: Data, change: (text: string) => string): Data {
  const visit = (value: unknown): unknown => {
    if (typeof value === "string") return change(value);
    if (Array.isArray(value)) return value.map(visit);
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, visit(inner)]));
  };
  return visit(data) as Data;
}

/** The secret values of one piece of work. They are held in memory only. */
export function knownSecrets(env: Variables) {
  const known = new Map<string, KnownSecret>();
  let forms: string[] = [];

  function add(secrets: readonly KnownSecret[]) {
    for (const secret of secrets) if (!known.has(secret.value)) known.set(secret.value, secret);
    forms = [...known.keys()].flatMap(formsOf).toSorted((a, b) => b.length - a.length);
  }
  add(secretsInVariables(env));

  return {
    all: () => [...known.values()],
    /** Each way in which a value may be written, longest first. None holds a line break. */
    forms: () => forms,
    /** Mask before clipping: half a value is not recognised. */
    mask: (text: string) => forms.reduce((masked, form) => masked.replaceAll(form, MASK), text),
    /** Adds those of a worktree's local files. */
    async learnFrom(workspace: Pick<Workspace, "localSettings">) {
      add((await workspace.localSettings()).flatMap(secretsInFile));
    },
  };
}

export type Secrets = ReturnType<typeof knownSecrets>;
