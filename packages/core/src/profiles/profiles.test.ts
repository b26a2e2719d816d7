import fc from "fast-check";
import { expect, it } from "vitest";
import { readAgentFile } from "./agent-file.ts";
import { proposalIn } from "./agent-prompts.ts";
import { profileDefinitionSchema, kebabName, routingFaults } from "./profile.ts";
import { routeFor, routesOf, wishUnder } from "./routing.ts";
import { agentTemplates } from "./templates.ts";

const seeded = { seed: 8, numRuns: 300 };

it("reads agent files as people save them", () => {
  const generated = `\uFEFF\r\n---\r\nname: Café Reviewer\r\ndescription: Use this agent when: code is done. Examples:\\n<example>Context: x\r\nuser: "hi"</example>\r\ntools: Read, Grep\r\nmodel: sonnet\r\ncolor: red\r\n---\r\n\r\nYou review.\r\n\r\n---\r\nMore.\r\n`;
  expect(readAgentFile(generated)).toEqual({
    name: "cafe-reviewer",
    description: "Use this agent when: code is done. Examples:",
    instructions: "You review.\n\n---\nMore.",
    ignored: ["model", "tools"],
  });
  expect(readAgentFile("---\ndescription: >\n  Two\n  lines\ntools: [Read]\n---\nGo.")).toMatchObject({
    description: "Two lines",
    instructions: "Go.",
  });
  expect(readAgentFile("---\n---\nGo.\n---\nOn.").instructions).toBe("Go.\n---\nOn.");
  expect(readAgentFile("---\nJust prose.\n---\nGo.").instructions).toBe("---\nJust prose.\n---\nGo.");
  for (const { markdown, description } of agentTemplates) expect(readAgentFile(markdown).description).toBe(description);
});

it("reads any text, and keeps all that follows the front matter", () => {
  const line = fc.oneof(fc.constantFrom("---", "name: A b", "description: x: y", "- *a", "&a [", ""), fc.string());
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const { name, instructions } = readAgentFile(`${lines.join("\n")}\nThe end.`);
      expect(`${lines.join("\n")}\nThe end.`.endsWith(instructions)).toBe(true);
      expect(instructions).toMatch(/The end\.$/);
      expect(name === "" || kebabName.safeParse(name).success).toBe(true);
    }),
    seeded,
  );
});

it("takes a proposal out of any reply", () => {
  const file = "---\nname: a\n---\nUse `<agent>`.\n\n```sh\nls\n```";
  for (const reply of [
    `In <agent> tags:\n<agent>\n${file}\n</agent>\nDone.`,
    `\`\`\`\`markdown\n${file}\n\`\`\`\``,
    file,
  ])
    expect(proposalIn(reply)).toBe(`${file}\n`);
});

it("routes a spec by the first rule that shares a label with it", () => {
  const labels = fc.subarray(["a", "b", "c", "d"]);
  fc.assert(
    fc.property(fc.array(fc.subarray(["a", "b", "c"], { minLength: 1 })), labels, fc.boolean(), (rules, own, rest) => {
      const routing = rules.map((some, index) => ({ labels: some, agent: `r${index}` }));
      const definition = profileDefinitionSchema.parse({
        roles: { developer: { agent: "entry" } },
        routing: [...routing, ...(rest ? [{ default: true, agent: "rest" }] : [])],
      });
      const first = rules.findIndex((some) => some.some((label) => own.includes(label)));
      const upper = own.map((label) => label.toUpperCase());
      expect(routingFaults(definition)).toEqual([]);
      expect(routeFor(routesOf(definition, "x"), "developer", upper).agent).toBe(
        first >= 0 ? `r${first}` : rest ? "rest" : "entry",
      );
    }),
    seeded,
  );
});

it("lets flags win, and never gives one provider another's model", () => {
  const definition = profileDefinitionSchema.parse({
    roles: { developer: { model: "big", effort: "high" }, reviewer: { provider: "other", model: "theirs" } },
    routing: [
      { labels: ["ui"], provider: "other" },
      { labels: ["docs"], model: "small" },
    ],
  });
  const wishes = (flags) =>
    routesOf(definition, "home").map((route) =>
      Object.values(wishUnder(flags, route, "home") ?? {})
        .join(" ")
        .trim(),
    );
  expect(wishes({})).toEqual(["other", "home small high", "home big high", "other theirs"]);
  expect(wishes({ model: "m" })).toEqual(["other", "home m high", "home m high", "other theirs"]);
  expect(wishes({ provider: "other" })).toEqual(["other", "", "", "other theirs"]);
  expect(wishes({ roles: { developer: {} } })).toEqual(["", "", "", "other theirs"]);
});
