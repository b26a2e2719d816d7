import { plainVariables, type Variables } from "../settings/environment.ts";
import { privateKeysIn, tokensIn } from "./formats.ts";
import { looksGenerated, looksLikeKey } from "./randomness.ts";

/** A value that Railyard was given, on one line. `source` says where from, and may be shown. */
export interface KnownSecret {
  source: string;
  value: string;
}

const SHORTEST = 8;
const SECRET_NAME = /secret|token|passw|credential|(?:key|pass|pwd|auth|pat|salt|cookie)(?:_|$)/i;
/** `AUTH_ADMIN_EMAIL` and `PASSWORD_HASH_ALGORITHM` are only about a secret. */
const ABOUT_SECRET =
  /_(?:e?mail|user(?:name)?|algo(?:rithm)?|provider|strategy|method|domain|host|issuer|audience|scopes?|prefix|header|policy|ttl|expir\w+|lifetime|timeout|length)$/i;
const HEADERS = /headers?$/i;
const OPEN_NAME = /public|publishable|(?:^|_)(?:id|file|path|dir|home|sha|commit|model|name|type|mode)$/i;
const SETTING =
  /(?:^[ \t]{0,40}(?:export )?["']?|(?<=[{,] ?)")([\w./:@-]{1,100}?)["']?[ \t]{0,40}(?:=|: |:(?="))[ \t]{0,40}("(?:[^"\\\n]|\\.){0,8000}"|'[^'\n]{0,8000}'|(?!\{")\S+)/gm;

export const isDotenv = (path: string) => /(?:^|\/)(?:\.env(?:\.[\w.-]+|rc)?|[\w-]+\.env|\.dev\.vars)$/.test(path);

/** Masking a word such as "postgres", or a number, would hide much and protect nothing. */
const isDistinctive = (value: string) => value.length >= SHORTEST && !/^(?:[a-z]{1,11}|[\d.]+)$/.test(value);

const isPath = (value: string) => /^(?:~|\.{1,2})?\//.test(value) && !looksLikeKey(value);

function inAddress(address: string) {
  const password = /^[^/]*\/\/[^:/@]*:([^/]+)@/.exec(address)?.[1];
  return [...(password?.split(/\r?\n/) ?? []), ...address.split(/[/?&=@]/).filter(looksLikeKey)];
}

/** The parts of a setting that are secret. Many settings, such as a model's name or a port, have none. */
function secretParts(name: string, value: string) {
  const keys = privateKeysIn(value).flatMap(({ lines }) => lines);
  if (keys.length > 0) return keys;
  const tokens = tokensIn(value).map((match) => match.value);
  if (OPEN_NAME.test(name) || isPath(value)) return tokens;
  if (/^[a-z][\w+:]*:\/\//.test(value)) return [...tokens, ...inAddress(value)];
  const isNamedSo =
    (SECRET_NAME.test(name) && !ABOUT_SECRET.test(name)) ||
    (HEADERS.test(name) && /[:= ]/.test(value) && !/^[\w-]+(, ?[\w-]+)*$/.test(value));
  if (!isNamedSo && !looksGenerated(value)) return tokens;
  // A header such as "Authorization: Bearer …" is often printed without its first words.
  return [...tokens, ...value.split(/\r?\n/).map((line) => line.trim()), ...value.split(/\s/).filter(looksGenerated)];
}

const named = (source: string, values: string[]): KnownSecret[] =>
  [...new Set(values)].filter(isDistinctive).map((value) => ({ source, value }));

export function secretsInVariables(env: Variables) {
  const plain = plainVariables(env);
  return Object.entries(env).flatMap(([name, value]) => (name in plain ? [] : named(name, secretParts(name, value))));
}

function unquote(value: string) {
  if (!/^["']/.test(value)) return value;
  const inner = value.slice(1, -1);
  return value.startsWith("'")
    ? inner
    : inner.replace(/\\(["\\n])/g, (_, sign: string) => (sign === "n" ? "\n" : sign));
}

/** The secrets among a file's settings, whether it is written like `.env`, JSON, YAML, TOML or `.npmrc`. */
export function secretSettingsIn(path: string, text: string) {
  return [...text.matchAll(SETTING)].flatMap(({ 1: name = "", 2: written = "", index }) => {
    const value = unquote(written);
    // Elsewhere, "key" is a common word, and a hash a common value.
    const counts = isDotenv(path) || value.includes("://") || (SECRET_NAME.test(name) && /\d/.test(value));
    const parts = counts && !/^\$[{(A-Z]/.test(value) ? secretParts(name, value) : [];
    return named(name, parts).map((secret) => ({ ...secret, index }));
  });
}

export function secretsInFile({ path, text }: { path: string; text: string }): KnownSecret[] {
  const whole = looksGenerated(text.trim()) && !/=[^=\s]/.test(text) ? [text.trim()] : [];
  const byForm = [...tokensIn(text).map(({ value }) => value), ...privateKeysIn(text).flatMap(({ lines }) => lines)];
  return [
    ...secretSettingsIn(path, text).map(({ source, value }) => ({ source: `${source} in ${path}`, value })),
    ...named(path, [...whole, ...byForm]),
  ];
}
