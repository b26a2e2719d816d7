import type { Problem } from "../runs/problem.ts";

export const MAX_ERROR_CHARACTERS = 6000;

/** What differs between two runs of one failure. Every repetition is bounded, so that no output makes matching slow. */
const NOISE: [RegExp, string][] = [
  [/\d{4}-\d\d-\d\d[T _]\d\d[:_]\d\d[:_]\d\d(?:[.,_]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?/g, "<time>"],
  [/\b\d{1,2}:\d\d:\d\d(?:[.,]\d{1,9})?(?: ?[ap]m)?\b/gi, "<time>"],
  [/\b1\d{9}(?:\d{3}){0,3}\b/g, "<time>"],
  [/\b(duration(?:_ms)?|time|elapsed)(["':= ]{1,4})\d{1,12}(?:\.\d{1,12})?/gi, "$1$2<time>"],
  [/\b\d{1,12}(?:\.\d{1,12})? ?(?:[nµum]?s|secs?|seconds?|min|minutes?)\b/g, "<time>"],
  [/(?:\/private)?\/var\/folders\/[^\s'"`:)]{1,300}/g, "<temp>"],
  [/(?:\/[\w.@+-]{1,100}){0,12}\/(?:tmp|temp)\/[^\s'"`:)]{1,300}/gi, "<temp>"],
  [/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi, "<id>"],
  [/\b(?:run|att|call|dlv|req|msg|toolu)_\w{6,60}/g, "<id>"],
  [/\b0x[0-9a-f]{6,16}\b|\b(?=[0-9]{0,63}[a-f])(?=[a-f]{0,63}\d)[0-9a-f]{7,64}\b/gi, "<id>"],
  [/\b(pid|process|seed|node:)([:= ]{0,3})\d{1,20}/gi, "$1$2<id>"],
  [/(localhost|127\.0\.0\.1|\[::1\]):[3-6]\d{4}\b/g, "$1:<port>"],
];

/** The end of an error, with times, ids and temporary paths taken out. */
export const withoutNoise = (error: string) =>
  NOISE.reduce((text, [pattern, name]) => text.replace(pattern, name), error.slice(-4 * MAX_ERROR_CHARACTERS))
    .replace(/\s+/g, " ")
    .trim()
    .slice(-MAX_ERROR_CHARACTERS);

export const isSameFailure = (a: Problem | undefined, b: Problem | undefined) =>
  a !== undefined && b !== undefined && a.code === b.code && withoutNoise(a.message) === withoutNoise(b.message);
