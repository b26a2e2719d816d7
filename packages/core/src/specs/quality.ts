import { z } from "zod";
import { clip } from "../text/clip.ts";
import { oneLine } from "../text/terminal.ts";
import { CONTRACT_TITLE, takeSection, withoutCode } from "./sections.ts";

export const adviceSchema = z
  .object({
    code: z.enum(["no_criteria", "untestable_criterion", "no_scope", "too_large"]),
    message: z.string(),
    /** The place of the criterion that it is about, from 0. */
    criterion: z.int().optional(),
  })
  .meta({ id: "Advice" });
export type Advice = z.infer<typeof adviceSchema>;

interface Draft {
  title: string;
  description?: string | undefined;
  criteria?: readonly { text: string }[] | undefined;
}

const MOST_CRITERIA = 12;
const MOST_WORDS = 1500;
/** Up to here a spec is small enough for its scope to be evident. */
const SMALL = { words: 150, criteria: 4 };
const FEWEST_WORDS = 12;

const anyOf = (phrases: string) => new RegExp(`\\b(?:${phrases})\\b`, "i");

const QUALITIES =
  "fast(?:er)?|quick(?:er)?|snappy|good|better|nicer?|great|clean(?:er)?|simpler?|easy|easier|modern|elegant|robust|" +
  "reliable|stable|secure|scalable|efficient|readable|maintainable|responsive|smooth|polished|improved|optimi[sz]ed";
const VAGUE = anyOf(
  `(?:is|are|be|feels?|looks?|loads?|runs?) (?:(?:very|more|much) )?(?:${QUALITIES})(?= ?(?:$|[.,;!]|and\\b|enough\\b))|` +
    "user[- ]friendly|intuitive|seamless(?:ly)?|performant|high[- ]quality|best practices|easy to use|no bugs|" +
    "as (?:expected|intended|needed|appropriate)|works? (?:well|fine|correctly|properly)|(?:it|everything) works(?=\\.?$)|" +
    "handled? (?:correctly|properly|gracefully|appropriately)|handles? \\w+(?: \\w+)? (?:correctly|properly|gracefully)",
);
/** A number, code or a quotation gives a test something to compare with. */
const CONCRETE = /\d|`[^`]+`|"[^"]+"|“[^“”]+”/;
const OUTCOME = anyOf("should|must|expect(?:ed|s)?|instead|ought to|rather than|so that");
const FAULT = anyOf("fix(?:es)?|bug|crash(?:es)?|throws?|fails?|error|typo|broken|wrong|regression|hangs?");
const BOUNDARY = anyOf(
  "scope|non-?goals?|not included|(?:do|does|must|will|should) not (?:change|touch|add|include|cover|affect)|" +
    "don['’]t (?:change|touch|add)|unchanged|untouched|nothing else|only (?:change|touch)|no changes? to",
);
const ENGLISH = anyOf("the|and|should|with|when|that|this");

const wordsIn = (text: string) => text.match(/\S+/g)?.length ?? 0;

function untestable(text: string, criterion: number): Advice[] {
  const line = oneLine(text);
  const vague = CONCRETE.test(line) ? undefined : VAGUE.exec(line)?.[0];
  if (vague === undefined) return [];
  const message = `No test can decide "${clip(line, 80)}". Replace "${vague}" with what can be observed: an input and its result, or a number.`;
  return [{ code: "untestable_criterion", message, criterion }];
}

/** What would make a spec easier to build and to verify. It goes by size and by English wording, and only advises. */
export function adviseOn({ title, description = "", criteria = [] }: Draft): Advice[] {
  const own = takeSection(description, CONTRACT_TITLE).rest;
  const prose = withoutCode(own);
  const text = [title, prose, ...criteria.map((criterion) => criterion.text)].join("\n");
  const words = wordsIn(text);
  const isSmall = words <= SMALL.words && criteria.length <= SMALL.criteria;
  const isConcrete = CONCRETE.test(text) || prose !== own;
  const isBare = criteria.length === 0 && words < FEWEST_WORDS && !isConcrete;
  // A short report of what happens and what should is its own criterion.
  const isReport =
    isSmall && !isBare && (OUTCOME.test(text) ? isConcrete || !VAGUE.test(text) : isConcrete && FAULT.test(text));

  const advice = criteria.flatMap((criterion, index) => untestable(criterion.text, index));
  if (criteria.length === 0 && !isReport)
    advice.push({
      code: "no_criteria",
      message: "It has no acceptance criteria, so a reviewer must guess when it is done. List what a test could check.",
    });
  if (isBare)
    advice.push({ code: "no_scope", message: "It does not say what to change, or where. Add a sentence or two." });
  else if (!isSmall && ENGLISH.test(text) && !BOUNDARY.test(text))
    advice.push({
      code: "no_scope",
      message: 'It does not say where the work ends. Add an "Out of scope" section with what to leave alone.',
    });
  if (criteria.length > MOST_CRITERIA || words > MOST_WORDS) {
    const size = criteria.length > MOST_CRITERIA ? `${criteria.length} criteria` : `${words} words`;
    advice.push({ code: "too_large", message: `With ${size}, it is a lot for one run and one review. Split it.` });
  }
  return advice;
}
