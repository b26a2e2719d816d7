import { expect, it } from "vitest";
import { isLimitMessage } from "./limit.ts";
import { resetIn } from "./reset.ts";

const moment = {
  startedAt: Date.parse("2026-12-25T09:00:30Z"),
  now: Date.parse("2026-12-25T09:10:00Z"),
  zone: "Asia/Tokyo",
};

it.each([
  ["You've hit your 5-hour limit · resets 9:41am (UTC)", "2026-12-25T09:41:00.000Z"],
  ["You've hit your limit · resets 9am (UTC)", "2026-12-25T09:00:00.000Z"],
  ["You've hit your weekly limit · resets Jan 2, 12pm (America/New_York)", "2027-01-02T17:00:00.000Z"],
  [
    "5-hour limit reached ∙ resets 3am (Europe/Berlin)\n/upgrade to increase your usage limit.",
    "2026-12-26T02:00:00.000Z",
  ],
  ["Claude AI usage limit reached|1798191699", "2026-12-25T09:41:39.000Z"],
  ["Claude usage limit reached. Your limit will reset at 19:30.", "2026-12-25T10:30:00.000Z"],
  ["You’ve hit your usage limit. Try again at 9:49 AM.", "2026-12-26T00:49:00.000Z"],
  ["You’ve hit your usage limit. Upgrade to Pro, or try again at Dec 27th, 2026 12:05 AM.", "2026-12-26T15:05:00.000Z"],
  ["You have hit your usage limit, try again in 2 days 3 hours and 5 minutes.", "2026-12-27T12:15:00.000Z"],
  ["You have exhausted your capacity on this model. Your quota will reset after 1h2m3s.", "2026-12-25T10:12:03.000Z"],
  ["\u001B[31mError: Quota exceeded. Resets at 2026-12-26T01:00:00+01:00\u001B[0m\n", "2026-12-26T00:00:00.000Z"],
  ["Rate limit exceeded. Retry after 1500ms", "2026-12-25T09:10:01.500Z"],
  ["[API Error: You have exhausted your daily quota on this model.]", undefined],
  ["Usage limit reached. Resets 3pm (Nowhere/Land)", undefined],
  ["Credit balance is too low", undefined],
])("takes %j for a limit that ends at %s", (message, reset) => {
  expect([isLimitMessage(message), resetIn(message, moment)]).toEqual([true, reset]);
});

it.each([
  "",
  "Done.",
  "I added a retry for when the rate limit is reached.",
  "Handled rate limit exceeded errors.",
  "Handled rate limit exceeded.",
  "Now retries when rate limit is reached.",
  "Usage limit reached errors are now retried.",
  "Rate limit exceeded. That is the message which the client now shows.",
  'The banner now reads "You\'ve hit your usage limit. Try again at 9:49 AM."',
  "Fixed the test.\nYou've hit your limit · resets 3pm",
  '{"outcome":"done","summary":"Usage limit reached"}',
])("takes %j for an answer", (answer) => expect(isLimitMessage(answer)).toBe(false));
