import { existsSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { providerConformance, scriptedProvider } from "./testing.ts";

function stage(steps, { home }) {
  const heard = `${home}/heard`;
  const turn = {
    files: Object.fromEntries(steps.flatMap(({ write }) => (write ? [[write.path, write.content]] : []))),
    shell: `cat >>${heard}${steps.at(-1)?.hang ? "; sleep 600" : ""}`,
    text: steps.at(-1)?.text,
    failure: steps.at(-1)?.error && { kind: "login", message: "Refused" },
  };
  return {
    options: { script: { developer: [turn], reviewer: [turn] } },
    heard: () => (existsSync(heard) ? readFileSync(heard, "utf8") : ""),
  };
}

it.each(providerConformance(scriptedProvider, stage))("$name", ({ run }) => expect(run()).resolves.toBeUndefined());

const { capabilities } = scriptedProvider;
const call = (request, context) => scriptedProvider.call(request, context);

it.each([
  [
    "cuts the prompt",
    /whole prompt/,
    { call: (request, context) => call({ ...request, prompt: request.prompt.slice(0, 99) }, context) },
  ],
  ["lets a reader write", /reader has written/, { capabilities: { ...capabilities, readOnly: true } }],
  ["has no session", /no session/, { capabilities: { ...capabilities, resume: true } }],
  ["hides a failure", /no failure/, { call: async (...args) => ({ ...(await call(...args)), failure: undefined }) }],
])("the conformance suite fails a provider that %s", async (_, complaint, fault) => {
  const cases = providerConformance({ ...scriptedProvider, ...fault }, stage);
  const outcomes = await Promise.allSettled(cases.map(({ run }) => run()));
  expect(outcomes.flatMap(({ reason }) => reason?.message ?? [])).toEqual([expect.stringMatching(complaint)]);
});
