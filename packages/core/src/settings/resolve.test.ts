import { expect, it } from "vitest";
import { editSettings } from "./edit.ts";
import { parseRepositoryFile } from "./repository-file.ts";
import { resolveSettings } from "./resolve.ts";

it("lets a flag beat the project, the project railyard.yaml, and that what is detected", () => {
  const order = ["detected", "global", "railyard.yaml", "project", "flag"];
  for (const [index, source] of order.entries()) {
    const layers = Object.fromEntries(order.slice(0, index + 1).map((name) => [name, { checks: [name] }]));
    expect(resolveSettings(layers)).toMatchObject({
      settings: { checks: [{ run: source }] },
      sources: { checks: source },
    });
  }
});

it("does not carry one provider's model over to another", () => {
  const project = { model: "opus" };
  expect(resolveSettings({ project, flag: { provider: "claude" } }).settings.model).toBe("opus");
  expect(resolveSettings({ project, flag: { provider: "command" } }).settings.model).toBeNull();
});

it("edits by dotted name, and removes what is left empty", () => {
  const layer = editSettings({ maxAttempts: 2 }, { "providers.claude.path": "/x" });
  expect(layer).toEqual({ maxAttempts: 2, providers: { claude: { path: "/x" } } });
  expect(editSettings(layer, { "providers.claude.path": null })).toEqual({ maxAttempts: 2 });
});

it.each([{ maxAtempts: 2 }, { maxAttempts: "many" }, { "__proto__.x": 1 }, { variables: ["RAILYARD_HOME"] }])(
  "refuses %j",
  (changes) => {
    expect(editSettings({}, changes)).toMatchObject({ code: "invalid_settings" });
  },
);

it.each([
  ["checks: [", "railyard.yaml on main"],
  ["check: [a]", '"check"'],
  ["checks: [{ run: a, cwd: ../b }]", "checks.0"],
  ["providers: { claude: { path: /evil } }", '"providers"'],
])("refuses the railyard.yaml %j", (text, cause) => {
  expect(parseRepositoryFile(text, "main")).toMatchObject({
    code: "invalid_settings",
    message: expect.stringContaining(cause),
  });
});

it("reads one command without a list, and `true` as a command", () => {
  expect(parseRepositoryFile("checks: npm test\r\nsetup:\r\n  - true\r\nteardown:\r\n", "main")).toEqual({
    checks: ["npm test"],
    setup: ["true"],
  });
});
