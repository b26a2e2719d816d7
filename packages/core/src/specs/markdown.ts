import { Lexer, type Token, type Tokens } from "marked";
import { parse as parseYaml } from "yaml";
import { describeIssues, isRefusal, refuse } from "../errors.ts";
import { clip, firstLine } from "../text/clip.ts";
import { oneLine } from "../text/terminal.ts";
import { MAX_SPEC_CHARACTERS, MAX_TITLE_CHARACTERS, specDraftSchema } from "./spec.ts";

const FRONT_MATTER = /^---[ \t]*\n([\s\S]*?)\n---[ \t]*(?:\n|$)/;
const CRITERIA_TITLE =
  /^[*_ ]{0,4}(?:\d+\. )?(?:acceptance(?: criteria)?|criteria|definition of done|done when)[*_: ]{0,5}$/i;
const CRITERION_ID = /^\**(AC-?\d{1,4})[*:.)]+\s+/i;
const MAX_NESTING = 32;
const TOO_DEEP = new RegExp(`^(?:[ \\t]{0,8}(?:>|[-*+][ \\t]|\\d{1,9}[.)][ \\t])){${MAX_NESTING + 1}}`, "m");
const TOO_INDENTED = new RegExp(`^[ \\t]{${MAX_NESTING * 4},}(?:[-*+]|\\d{1,9}[.)]) `, "m");

const invalid = (cause: string) => refuse("invalid_spec", cause);
const isHeading = (token: Token): token is Tokens.Heading => token.type === "heading";
const isList = (token: Token): token is Tokens.List => token.type === "list";

function readFrontMatter(text: string) {
  const match = FRONT_MATTER.exec(text);
  if (!match) return { fields: new Map<string, unknown>(), body: text };
  let document: unknown;
  try {
    document = parseYaml(match[1] ?? "", { schema: "failsafe", logLevel: "error" });
  } catch {
    return invalid("The spec's front matter is not valid YAML. Correct or remove the block between the `---` lines.");
  }
  // Prose between two rules is not front matter.
  if (typeof document !== "object" || Array.isArray(document))
    return { fields: new Map<string, unknown>(), body: text };
  const entries = Object.entries(document ?? {}).map(([key, value]): [string, unknown] => [key.toLowerCase(), value]);
  return { fields: new Map(entries.filter(([, value]) => value !== "")), body: text.slice(match[0].length) };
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

function toCriterion(item: Tokens.ListItem) {
  const text = item.text.replace(/^\[[ xX]\]\s+/, "").trim();
  const labelled = CRITERION_ID.exec(text);
  return labelled ? { id: labelled[1]?.toUpperCase(), text: text.slice(labelled[0].length) } : { text };
}

/** What is no number is left as it is, to be refused. */
const specNumbersIn = (value: unknown) =>
  [value]
    .flat()
    .flatMap((one) => (typeof one === "string" ? one.split(/[\s,]+/).filter(Boolean) : [one]))
    .map((one) => (typeof one === "string" && /^#?\d+$/.test(one) ? Number(one.replace("#", "")) : one));

/** Reads a spec from Markdown or from plain words. Nothing that the author wrote is dropped. */
export function parseSpec(source: string) {
  if (source.length > MAX_SPEC_CHARACTERS)
    return invalid("The spec is longer than 1,000,000 characters. Split it, or move its data into the repository.");
  if (source.includes("\0")) return invalid("The spec is not text. Save it as Markdown, in UTF-8.");
  if (TOO_DEEP.test(source) || TOO_INDENTED.test(source))
    return invalid(`The spec nests more than ${MAX_NESTING} lists or quotes. Flatten it.`);
  const front = readFrontMatter(source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"));
  if (isRefusal(front)) return front;
  const { fields, body } = front;

  const tokens = new Lexer().blockTokens(body, []);
  const opening = tokens.find((token) => token.type !== "space" && token.type !== "html");
  const { lists, covered } = criteriaLists(tokens);
  const heading = opening && isHeading(opening) && !covered.has(opening) ? opening : undefined;
  const stated = fields.get("title");
  const fullTitle = oneLine(typeof stated === "string" ? stated : heading?.text || firstLine(opening?.raw ?? body));
  if (!fullTitle) return invalid("The spec is empty. Write what should be built, with a title on the first line.");
  const title = clip(fullTitle, MAX_TITLE_CHARACTERS);

  const isTitle = (token: Token) => token === heading && oneLine(heading.text) === title;
  const description = without(body, tokens, (token) => isTitle(token) || covered.has(token)).trim();
  const criteria = lists.flatMap((list) => list.items.map(toCriterion)).filter(({ text }) => text);

  const labels = fields.get("labels") ?? fields.get("tags");
  const repositories = fields.get("repositories");
  const priority = fields.get("priority");
  const needs = fields.get("prerequisites") ?? fields.get("needs");
  const draft = specDraftSchema.safeParse({
    title,
    description: description === title ? "" : description,
    criteria: [...new Map(criteria.map((criterion) => [criterion.text, criterion])).values()],
    priority: typeof priority === "string" ? priority.toLowerCase() : priority,
    labels: typeof labels === "string" ? labels.split(",").filter((label) => label.trim()) : labels,
    ...(needs !== undefined && { prerequisites: specNumbersIn(needs) }),
    ...(repositories !== undefined && {
      repositoryIds: typeof repositories === "string" ? repositories.split(/[\s,]+/).filter(Boolean) : repositories,
    }),
  });
  return draft.success ? draft.data : invalid(`The spec cannot be used: ${describeIssues(draft.error)}.`);
}
