import { refuse } from "@railyard/core/api";

export const MAX_DATA_CHARACTERS = 16_000;
/** The least room in which a piece is worth beginning. It also bounds how many are cut in one answer. */
const LEAST_ROOM = 600;

/** A text, a list or an object that was cut short. */
interface Cut {
  /** Its path, and after `@` the character, item or field at which it goes on. */
  part: string;
  of: number;
}

/** Tags, with which clients frame a tool's answer, and characters that break a line or cannot be seen. */
const UNSAFE = /<(?=[/|!?a-z])|[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/giu;
const escaped = (text: string) =>
  Array.from({ length: text.length }, (_, at) => `\\u${text.charCodeAt(at).toString(16).padStart(4, "0")}`).join("");

/** JSON on one line, in which no text can pass for anything but the content of its string. */
export const encode = (value: unknown) => JSON.stringify(value ?? null).replace(UNSAFE, escaped);

const sizeOf = (value: unknown) => encode(value).length;

type Entry = [key: string, value: unknown];
const entriesOf = (value: object): Entry[] => Object.entries(value).filter(([, field]) => field !== undefined);

/** A key may be anyone's text, and a path stands outside the untrusted data: so an unusual key goes by its position. */
const stepTo = (key: string, position: number) => (/^[a-zA-Z\d]{1,24}$/.test(key) ? key : `#${position}`);

function fitText(text: string, room: number) {
  let shown = text.slice(0, room);
  for (let size; (size = sizeOf(shown)) > room;) shown = shown.slice(0, Math.floor((shown.length * room) / size) - 1);
  return shown.length < text.length ? shown.replace(/[\ud800-\udbff]$/, "") : shown;
}

function fit(value: unknown, room: number, path: string, from: number, cuts: Cut[]): unknown {
  const noteCut = (at: number, of: number) => at < of && cuts.push({ part: `${path}@${at}`, of });
  if (typeof value === "string") {
    const shown = fitText(value.slice(from), room);
    noteCut(from + shown.length, value.length);
    return shown;
  }
  if (typeof value !== "object" || value === null || (from === 0 && sizeOf(value) <= room)) return value;

  const isList = Array.isArray(value);
  const all = entriesOf(value);
  const pieces = all.slice(from).map(([key, field], index) => {
    const label = isList ? 1 : sizeOf(key) + 2;
    return { key, field, label, size: label + sizeOf(field), path: `${path}/${stepTo(key, from + index)}`, room: 0 };
  });
  // A list gives whole items from its start. An object gives each field a share, so that a long one hides no other.
  let left = room - 2;
  const taken = [];
  for (const piece of pieces) {
    const least = isList && taken.length > 0 ? piece.size : Math.min(piece.size, piece.label + LEAST_ROOM);
    if (least > left && (taken.length > 0 || piece.label + 50 > left)) break;
    piece.room = Math.min(least, left);
    left -= piece.room;
    taken.push(piece);
    if (isList && piece.room < piece.size) break;
  }
  const wanting = taken.filter((piece) => piece.room < piece.size).toSorted((a, b) => a.size - b.size);
  for (const [index, piece] of wanting.entries()) {
    const extra = Math.min(piece.size - piece.room, Math.floor(left / (wanting.length - index)));
    piece.room += extra;
    left -= extra;
  }
  const shown = taken.map((one): Entry => [one.key, fit(one.field, one.room - one.label, one.path, 0, cuts)]);
  noteCut(from + taken.length, all.length);
  return isList ? shown.map(([, field]) => field) : Object.fromEntries(shown);
}

/** As much of the data, or of one part of it, as an answer may hold, and what was cut short. */
export function pageOf(data: unknown, part = "@0") {
  const [, path = "", from] = /^((?:\/[#a-zA-Z\d]+)*)@(\d+)$/.exec(part) ?? [];
  let value = data;
  for (const step of path.split("/").slice(1)) {
    const entries = typeof value === "object" && value !== null ? entriesOf(value) : [];
    value = entries.find(([key], position) => stepTo(key, position) === step)?.[1];
  }
  if (from === undefined || (path !== "" && value === undefined))
    throw refuse("invalid_request", 'The answer has no such part. Call again without it, and take one from "more".');
  const cuts: Cut[] = [];
  return { shown: fit(value, MAX_DATA_CHARACTERS, path, Number(from), cuts), cuts };
}
