import { isTestFile } from "../weakening/files.ts";
import { oneLine } from "../text/terminal.ts";
import type { CommitContents } from "./commit-contents.ts";
import type { SecretFinding } from "./finding.ts";
import { credentialsByContext, type Match, tokensIn } from "./formats.ts";
import { isDotenv, type KnownSecret, secretSettingsIn } from "./known.ts";
import { formsOf, MASK } from "./mask.ts";
import { isPlaceholder, looksGenerated } from "./randomness.ts";

const MOST_FINDINGS = 200;
export const KEY_FILE =
  /(?:^|\/)(?:id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?|\.git-credentials|master\.key)$|\.(?:p12|pfx|jks|keystore|ppk|kdbx)$/i;
const OPEN_KEY_FILE = /(?:debug\.keystore|trust-?store\.\w+)$/i;
const LOCK_FILE = /(?:^|\/)(?:go\.sum|[\w.-]+[.-]lock(?:\.json|\.yaml|file)?)$/;

function knownIn(text: string, known: readonly KnownSecret[]): Match[] {
  return known.flatMap(({ source, value }) =>
    formsOf(value)
      .map((form) => ({ kind: `the value of ${source}`, value: form, index: text.indexOf(form) }))
      .filter(({ index }) => index >= 0),
  );
}

function uncertainIn(path: string, text: string): Match[] {
  if (isTestFile(path) || LOCK_FILE.test(path)) return [];
  const settings = (isDotenv(path) ? secretSettingsIn(path, text) : [])
    .filter(({ value }) => looksGenerated(value) && !isPlaceholder(value))
    .map(({ source, value, index }) => ({ kind: `a random value for ${source}`, value, index }));
  return [...credentialsByContext(text), ...settings];
}

/** The likely credentials in a text, in its order. Of two that share a line, the more certain comes first. */
export function secretsIn(path: string, text: string, known: readonly KnownSecret[]) {
  const matches = [...knownIn(text, known), ...tokensIn(text), ...uncertainIn(path, text)];
  const lines = new Map<number, number>();
  let line = 1;
  let end = text.indexOf("\n");
  for (const index of matches.map((match) => match.index).toSorted((a, b) => a - b)) {
    for (; end >= 0 && end < index; line++) end = text.indexOf("\n", end + 1);
    lines.set(index, line);
  }
  return matches
    .map(({ kind, value, index }) => ({ kind, value, line: lines.get(index) ?? 1 }))
    .toSorted((a, b) => a.line - b.line);
}

/** One finding for each place. */
export const distinct = (findings: readonly SecretFinding[]) => {
  const places = new Set<string>();
  return findings.filter(({ commit, path, line }) => places.size < places.add(`${commit} ${line} ${path}`).size);
};

/** What a commit adds. A value that its parents hold anywhere was moved or kept, and is theirs to answer for. */
export async function scanCommit(contents: CommitContents, commit: string, known: readonly KnownSecret[]) {
  const { parents, message } = await contents.header(commit);
  const candidates: (Omit<SecretFinding, "commit"> & { value?: string })[] = [];
  for (const match of secretsIn("", message, known)) candidates.push({ ...match, path: null });
  for await (const file of contents.written(commit, parents)) {
    const inName = secretsIn("", file.path, known);
    const path = oneLine(inName.reduce((name, { value }) => name.replaceAll(value, MASK), file.path));
    const inText = secretsIn(file.path, file.text ?? "", known);
    for (const match of inName) candidates.push({ ...match, path, line: null });
    for (const match of inText) candidates.push({ ...match, path });
    if (inText.length === 0 && file.text !== "" && KEY_FILE.test(path) && !OPEN_KEY_FILE.test(path))
      candidates.push({ kind: "a file of keys", path, line: null });
  }
  const values = [...new Set(candidates.flatMap(({ value }) => value ?? []))];
  const old = new Set(await contents.present(parents, values));
  const added = candidates.filter(({ value }) => value === undefined || !old.has(value));
  return distinct(added.map(({ path, line, kind }) => ({ commit, path, line, kind }))).slice(0, MOST_FINDINGS);
}
