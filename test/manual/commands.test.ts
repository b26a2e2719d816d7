import { expect, it } from "vitest";
import { program } from "../../apps/cli/src/main.ts";
import { linesOf, PAGES, tokensOf } from "./pages.ts";

/** Quoted text stays one word. The call ends where the shell's syntax or another program's arguments begin. */
function wordsOf(call) {
  const words = call.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  const end = words.findIndex((word) => /^(--$|[|>;&])/.test(word));
  return end < 0 ? words : words.slice(0, end);
}

const isPlaceholder = (word) => /^[A-Z…]/.test(word);

const fits = ({ argChoices }, word) => !argChoices || isPlaceholder(word) || argChoices.includes(word);

/** What is wrong with a call. One that is `whole` must also have all that is required, which a mention may leave out. */
function faultOf(words, whole, command = program) {
  const named = (name) => command.commands.find((one) => one.name() === name);
  if (named(words[0])) return faultOf(words.slice(1), whole, named(words[0]));
  if (named(command._defaultCommandName)) return faultOf(words, whole, named(command._defaultCommandName));

  const given = [];
  for (const rest = [...words]; rest.length > 0;) {
    const word = rest.shift();
    const flag = command.options.find(({ long }) => long === word);
    if (!word.startsWith("--")) given.push(word);
    else if (!flag && word !== "--help") return `there is no ${word}`;
    else if (flag?.required) {
      const values = rest.splice(0, 1);
      while (flag.variadic && /^[^-]/.test(rest[0] ?? "")) values.push(rest.shift());
      if (whole && values.length === 0) return `${word} lacks its value`;
      if (!values.every((value) => fits(flag, value))) return `${word} does not take that`;
    }
  }

  const declared = command.registeredArguments;
  const placeOf = (index) => declared[index] ?? declared.find(({ variadic }) => variadic);
  const stray = given.find((word, index) => !placeOf(index) || !fits(placeOf(index), word));
  if (stray) return `it does not take ${stray}`;
  const lacking =
    declared.slice(given.length).find(({ required }) => required) ??
    command.options.find(({ mandatory, long }) => mandatory && !words.includes(long));
  return whole && lacking ? `it lacks ${lacking.name()}` : undefined;
}

it.each([
  ["runn spec.md", "it does not take runn"],
  ["spec ad spec.md", "it does not take ad"],
  ["autopilot --every", "there is no --every"],
  ["run spec.md --pick worst", "--pick does not take that"],
  ["run spec.md --loop", "--loop lacks its value"],
  ["decide DELIVERY approve", "it does not take approve"],
  ["decide DELIVERY", "it lacks action"],
  ["token create ci", "it lacks tier"],
])("finds the fault in `railyard %s`", (call, fault) => {
  expect(faultOf(wordsOf(call), true)).toBe(fault);
});

it("shows only calls that the command takes", () => {
  const calls = PAGES.flatMap((page) => tokensOf(page, "code", "codespan")).flatMap(({ page, type, text }) =>
    linesOf(type === "code" ? text : text.replaceAll("\n", " ")).flatMap((line) => {
      const call = /(?:^|[|&] |bin\/|-iu railyard )railyard (.*)/.exec(line)?.[1];
      return call ? { page, call, fault: faultOf(wordsOf(call), type === "code") } : [];
    }),
  );
  expect(calls.length).toBeGreaterThan(100);
  expect(calls.filter(({ fault }) => fault)).toEqual([]);
});
