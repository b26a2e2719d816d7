import { z } from "zod";

/** A backslash makes the braces after it text. */
const TOKEN = /\\\{\{|\{\{([^{}]*)\}\}/g;

export const templateSchema = z.string().min(1).max(100_000);

export type Piece = { text: string } | { token: string };

export function piecesOf(template: string): Piece[] {
  const pieces: Piece[] = [];
  let from = 0;
  for (const { 0: whole, 1: name, index } of template.matchAll(TOKEN)) {
    pieces.push({ text: template.slice(from, index) }, name === undefined ? { text: "{{" } : { token: name.trim() });
    from = index + whole.length;
  }
  return [...pieces, { text: template.slice(from) }];
}

export const tokensOf = (template: string) =>
  piecesOf(template).flatMap((piece) => ("token" in piece ? piece.token : []));

/** Puts other templates in the place of some tokens, and leaves the rest as it is. */
export const expandTemplate = (template: string, templateOf: (token: string) => string | undefined) =>
  template.replace(TOKEN, (whole, name: string | undefined) => (name && templateOf(name.trim())) || whole);

/** Fills each `{{token}}` in one pass, so that braces in a user's text stay text. An empty paragraph takes its blank line with it. */
export async function fillTemplate(template: string, valueOf: (token: string) => string | Promise<string>) {
  const values = new Map<string, string>();
  for (const name of new Set(tokensOf(template))) values.set(name, await valueOf(name));
  let filled = "";
  let isEmptyParagraph = false;
  for (const piece of piecesOf(template)) {
    if ("text" in piece) filled += isEmptyParagraph ? piece.text.replace(/^\n\n/, "") : piece.text;
    else filled += values.get(piece.token);
    isEmptyParagraph = "token" in piece && !values.get(piece.token) && (filled === "" || filled.endsWith("\n"));
  }
  return filled;
}
