import { existsSync, readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { writeFiles } from "../../../test/support/scratch.ts";
import { rehearse } from "../../kernel/src/conformance/harness.ts";
import { providerConformance } from "../../kernel/src/testing.ts";
import { commandProvider } from "./command.ts";

function stage(steps, { home }) {
  const lines = steps.map(({ write, text, hang }, index) => {
    writeFiles(home, { [index]: write?.content ?? text ?? "" });
    if (write) return `cp "$HOME/${index}" ${write.path}`;
    return text ? `cat "$HOME/${index}"` : hang ? "sleep 600" : "echo Refused >&2; exit 1";
  });
  return {
    options: { command: ['cat >>"$HOME/heard"', ...lines].join("\n") },
    heard: () => (existsSync(`${home}/heard`) ? readFileSync(`${home}/heard`, "utf8") : ""),
  };
}

it.each(providerConformance(commandProvider, stage))("$name", ({ run }) => expect(run()).resolves.toBeUndefined());

it.each(["", ">&2", ">&2; exit 1"])(
  "takes a limit message for a spent quota, with the same reset in a replay (%s)",
  async (ending) => {
    const options = { command: `echo 'Usage limit reached. Try again in 2 hours.' ${ending}` };
    const { call, close } = await rehearse(commandProvider, () => ({ options }), []);
    onTestFinished(close);
    const { request, result, recordings } = await call({});
    expect(result.failure.kind).toBe("quota");
    expect(Math.abs(Date.parse(result.failure.resetsAt) - Date.now() - 7_200_000)).toBeLessThan(60_000);
    expect((await call({ ...request, prompt: "" }, { replay: recordings })).result).toEqual(result);
  },
);
