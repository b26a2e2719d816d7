import type { Token, Tokens } from "marked";
import { describeIssues, isRefusal, refuse } from "../errors.ts";
import { clip, firstLine } from "../text/clip.ts";
import { plainLines } from "../text/decode.ts";
import { keyword } from "../text/keyword.ts";
import { paragraphs } from "../text/markdown.ts";
import { oneLine } from "../text/terminal.ts";
import { outerBlocks } from "./blocks.ts";
import { readFrontMatter } from "./front-matter.ts";
import { linesOf } from "./sections.ts";
import { MAX_SPEC_CHARACTERS, MAX_TITLE_CHARACTERS, specDraftSchema } from "./spec.ts";

const CRITERIA_TITLE =
  /^[^\p{L}\p{N}]{0,8}(?:\d+[.)]\s)?(?:acceptance(?:[\s_-]criteri(?:a|on))?|(?:success\s)?criteria|definition\sof\sdone|done\swhen)(?:\s\([^()\n]{1,40}\))?[*_:：.\s]{0,5}$/iu;
/** As a chat hands a file over. */
const FENCED_WHOLE = /^\s*(`{3,})(?:md|markdown)[ \t]*\n([\s\S]*)\n\1\s*$/i;
const CRITERION_ID = /^\**(AC-?\d{1,4})[*:.)]+\s+/i;
const MAX_NESTING = 32;
const TOO_DEEP = new RegExp(`^(?:[ \\t]{0,8}(?:>|[-*+][ \\t]|\\d{1,9}[.)][ \\t])){${MAX_NESTING + 1}}`, "m");
const TOO_INDENTED = new RegExp(`^[ \\t]{${MAX_NESTING * 4},}(?:[-*+]|\\d{1,9}[.)]) `, "m");

const invalid = (cause: string) => refuse("invalid_spec", cause);
const isHeading = (token: Token): token is Tokens.Heading => token.type === "heading";
const isList = (token: Token): token is Tokens.List => token.type === "list";

/** Word processors and web pages leave their own bullets and no-break spaces, where Markdown needs a dash and a space. */
function asMarkdown(text: string) {
  const lines = linesOf(text).lines.map(({ text: line, isCode }, index, all) => {
    if (isCode) return line;
    const meant = line
      .replace(/^([ \t]*)[•◦▪●·\uf0b7]\s+/, "$1- ")
      .replace(/^([ \t]*(?:#{1,6}|[-*+]|\d{1,9}[.)]))\u00a0/, "$1 ");
    const isTitle = /^(?:#+[^\s#]|\*\*|\p{L})/u.test(meant) && CRITERIA_TITLE.test(meant);
    if (isTitle && meant.startsWith("#")) return meant.replace(/^#+/, "$& ");
    // Right below another line, it would only be the end of that paragraph.
    return isTitle && /[:*]\s*$/.test(meant) && all[index - 1]?.text.trim() ? `\n${meant}` : meant;
  });
  return lines.join("\n");
}

const isCriteriaTitle = (token: Token) =>
  (isHeading(token) || token.type === "paragraph") && CRITERIA_TITLE.test(String(token.text).trim());

/**
 * The lists below each line that says "Acceptance criteria", as far as the next heading of its rank. What is `covered`
 * leaves the description. Lists under subheadings stay there too, because those would mean nothing without them.
 */
function criteriaLists(tokens: Token[]) {
  const [lists, covered]: [Tokens.List[], Set<Token>] = [[], new Set()];
  for (let index = 0; index < tokens.length;) {
    const title = tokens[index++];
    if (!title || !isCriteriaTitle(title)) continue;
    const ends = (token: Token) =>
      isHeading(title) ? isHeading(token) && token.depth <= title.depth : token.type !== "space" && !isList(token);
    const body: Token[] = [];
    for (let next; (next = tokens[index]) && !ends(next); index++) body.push(next);
    const own = body.filter(isList);
    const onlyLists = own.length > 0 && body.every((token) => token.type === "space" || isList(token));
    for (const list of own) lists.push(list);
    for (const token of onlyLists ? [title, ...body] : body.some(isHeading) ? [] : own) covered.add(token);
  }
  return { lists, covered };
}

/** Cuts from the source, and does not rebuild from tokens, so that what is left keeps every character. */
function without(source: string, tokens: Token[], isCut: (token: Token) => boolean) {
  let [kept, from, at] = ["", 0, 0];
  for (const token of tokens) {
    const start = source.indexOf(token.raw, at);
    if (start < 0) continue;
    at = start + token.raw.length;
    if (isCut(token)) [kept, from] = [kept + source.slice(from, start), at];
  }
  return kept + source.slice(from);
}

function toCriterion(item: string) {
  const text = item.replace(/^\[[ xX]\]\s+/, "").trim();
  const labelled = CRITERION_ID.exec(text);
  return labelled ? { id: labelled[1]?.toUpperCase(), text: text.slice(labelled[0].length) } : { text };
}

/** What is no number is left as it is, to be refused. */
const specNumbersIn = (value: unknown) =>
  [value]
    .flat()
    .flatMap((one) => (typeof one === "string" ? one.split(/[\s,;]+/).filter(Boolean) : [one]))
    .map((one) => (typeof one === "string" && /^#?\d+$/.test(one) ? Number(one.replace("#", "")) : one));

const refuseUnreadable = (source: string) =>
  source.length > MAX_SPEC_CHARACTERS
    ? invalid("The spec is longer than 1,000,000 characters. Split it, or move its data into the repository.")
    : source.includes("\0")
      ? invalid("The spec is not text. Save it as Markdown, in UTF-8.")
      : TOO_DEEP.test(source) || TOO_INDENTED.test(source)
        ? invalid(`The spec nests more than ${MAX_NESTING} lists or quotes. Flatten it.`)
        : undefined;

function outline(text: string, stated: readonly string[] = []) {
  const body = asMarkdown(text);
  const refusal = refuseUnreadable(body);
  if (refusal) return refusal;
  const tokens = outerBlocks(body);
  const { lists, covered } = criteriaLists(tokens);
  const items = [...stated, ...lists.flatMap((list) => list.items.map((item) => item.text))];
  const found = items.map(toCriterion).filter((criterion) => criterion.text);
  return { body, tokens, covered, criteria: [...new Map(found.map((one) => [one.text, one])).values()] };
}

/** Parts a description from the criteria in it. One that has none keeps every character. */
export function takeCriteria(text: string) {
  const found = refuseUnreadable(text) ?? outline(plainLines(text));
  if (isRefusal(found)) return found;
  const { body, tokens, covered, criteria } = found;
  return {
    description: criteria.length > 0 ? without(body, tokens, (token) => covered.has(token)).trim() : text,
    criteria,
  };
}

/** The text of a spec file, and the rest of its front matter as it stands. */
export function readMarkdown(source: string) {
  const text = plainLines(source);
  const front = refuseUnreadable(text) ?? readFrontMatter(FENCED_WHOLE.exec(text)?.[2] ?? text);
  if (isRefusal(front)) return front;
  const { title: stated, description: summary, ...fields } = Object.fromEntries(front.fields);
  const listed = [fields.criteria ?? []].flat();
  if ([stated ?? "", summary ?? ""].some((one) => typeof one !== "string"))
    return invalid("The title or description in the spec's front matter is not text. Put it in quotes.");
  if (listed.some((one) => typeof one !== "string" && typeof (one as { text?: unknown }).text !== "string"))
    return invalid("A criterion in the spec's front matter is not text. Put it in quotes.");
  const found = outline(
    front.body,
    listed.map((one) => (typeof one === "string" ? one : (one as { text: string }).text)),
  );
  if (isRefusal(found)) return found;
  const { body, tokens, covered, criteria } = found;

  const opening = tokens.find((token) => !["space", "html", "hr"].includes(token.type));
  const heading = opening && isHeading(opening) && !covered.has(opening) ? opening : undefined;
  const fullTitle = oneLine(typeof stated === "string" ? stated : heading?.text || firstLine(opening?.raw ?? body));
  const title = clip(fullTitle, MAX_TITLE_CHARACTERS);
  const isTitle = (token: Token) => token === heading && oneLine(heading.text) === title;
  const rest = without(body, tokens, (token) => isTitle(token) || covered.has(token)).trim();
  const description = paragraphs(typeof summary === "string" && summary.trim(), rest !== title && rest);
  return { title, description, criteria, fields, body: front.body };
}

/** Reads a spec from Markdown or from plain words. Nothing that the author wrote below the front matter is dropped. */
export function parseSpec(source: string) {
  const read = readMarkdown(source);
  if (isRefusal(read)) return read;
  const { title, description, criteria } = read;
  if (!title) return invalid("The spec is empty. Write what should be built, with a title on the first line.");
  const { labels, repositories, priority, needs } = read.fields;
  const split = (value: unknown, at: RegExp) =>
    typeof value === "string" ? value.split(at).filter((one) => one.trim()) : value;
  const draft = specDraftSchema.safeParse({
    title,
    description,
    criteria,
    priority: typeof priority === "string" ? keyword(priority) : priority,
    labels: split(labels, /[,;]/),
    ...(needs !== undefined && { prerequisites: specNumbersIn(needs) }),
    ...(repositories !== undefined && { repositoryIds: split(repositories, /[\s,;]+/) }),
  });
  return draft.success ? draft.data : invalid(`The spec cannot be used: ${describeIssues(draft.error)}.`);
}
