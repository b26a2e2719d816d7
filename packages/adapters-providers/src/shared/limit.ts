import { stripVTControlCharacters } from "node:util";

const MAX_CHARACTERS = 600;

const KIND = String.raw`(?:\d+[- ](?:hour|day)|(?:hour|dai|week|month)ly|usage|rate|session|current|request|token|spend(?:ing)?|plan|free|api|ai|claude|opus|sonnet|codex|gemini|kimi)`;
const LIMIT = `(?:${KIND} ){0,4}(?:limit|quota)`;
const OPENING = new RegExp(
  String.raw`^\W*(?:(?:api )?error:? )?(?:429:? )?(?:` +
    [
      String.raw`you(?:['\u2019]ve| have)? (?:hit|reached|exceeded|exhausted) (?:your|the) (?:${LIMIT}|capacity)(?: (?:on|for) [\w -]{1,40})?`,
      String.raw`${LIMIT} (?:has been |is )?(?:reached|exceeded|exhausted)`,
      String.raw`you(?:['\u2019]re| are) out of (?:extra )?(?:usage|credits)`,
      String.raw`(?:your )?credit balance is too low`,
    ].join("|") +
    String.raw`)\W*$`,
  "i",
);
const ADVICE =
  /^\W*(?:\d{10}$|(?:please |or |your [\w ]{0,20}(?:limit|quota) (?:will )?|it (?:will )?)?(?:resets?|try again|retry|wait|upgrade|visit|contact|check your|switch|purchase|to (?:get|increase|continue))\b|\/[a-z-]+\b)/i;

/** Whether a whole output is a notice that a limit is reached: one clause that says so, and at most advice after it. */
export function isLimitMessage(output: string) {
  if (output.length > MAX_CHARACTERS) return false;
  const [opening = "", ...rest] = stripVTControlCharacters(output)
    .split(/[.!;]\s+|\s*[\n|·∙•—]\s*| [-–] |,\s+(?=please|resets|try)/i)
    .filter((clause) => clause.trim());
  return OPENING.test(opening.trim()) && rest.every((clause) => ADVICE.test(clause.trim()));
}
