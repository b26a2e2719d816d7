// That the snapshots let a compatible change pass, and name each that is not.
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { program } from "../../apps/cli/src/main.ts";
import { openApiDocument } from "../../packages/http/src/openapi.ts";
import { scratch } from "../support/scratch.ts";
import { breaksBetween } from "./breaks.ts";
import { snapshotOf } from "./snapshot.ts";
import { cliSurface } from "./surfaces/cli.ts";
import { mcpSurface } from "./surfaces/mcp.ts";
import { openApiSurface } from "./surfaces/openapi.ts";
import { typeSurface } from "./surfaces/types.ts";

/** By way of the text that would be committed. */
const breaks = (old, now) => breaksBetween(JSON.parse(snapshotOf(old)), now);

const fields = {
  title: z.string().min(1).max(200),
  labels: z.array(z.string()).max(5).optional(),
  priority: z.enum(["high", "low"]).default("low"),
};
const shown = { id: z.int(), status: z.enum(["todo", "done"]), note: z.string().nullable() };
const taking = (changes) => ({ input: z.strictObject({ ...fields, ...changes }) });
const giving = (changes) => ({
  output: z.object({ specs: z.array(z.object({ ...shown, ...changes }).meta({ id: "Spec" })) }),
});
const operation = { tier: "write", method: "POST", path: "/specs", errors: ["invalid_spec"], ...taking(), ...giving() };

describe("an operation", () => {
  const surfaceOf = (all) => openApiSurface(openApiDocument(all, ""));
  const after = (changes) => breaks(surfaceOf({ add: operation }), surfaceOf({ add: { ...operation, ...changes } }));

  it.each([
    ["an optional field", taking({ due: z.string().optional() })],
    ["a field that is now optional", taking({ title: z.string().optional() })],
    ["wider bounds", taking({ title: z.string().max(300), labels: z.array(z.string()).optional() })],
    ["a further choice", taking({ priority: z.enum(["high", "medium", "low"]).default("low") })],
    ["a further field in its answer", giving({ title: z.string() })],
    ["a further status", giving({ status: z.enum(["todo", "done", "parked"]) })],
    ["an answer that is never null", giving({ note: z.string() })],
    ["a further code", { errors: ["invalid_spec", "spec_split"] }],
  ])("may get %s", (_, changes) => expect(after(changes)).toEqual([]));

  it.each([
    ['add: route was "POST /api/specs 200", and is "POST /api/tasks 200"', { path: "/tasks" }],
    ['add: route was "POST /api/specs 200", and is "POST /api/specs 201"', { status: 201 }],
    ['add: tier was "write", and is "admin"', { tier: "admin" }],
    ["add: invalid_spec is gone", { errors: [] }],
    ["add: takes.labels is gone", { input: operation.input.omit({ labels: true }) }],
    ["add: takes.due is new and required", taking({ due: z.string() })],
    ["add: takes.labels is now required", taking({ labels: z.array(z.string()) })],
    ["add: takes.title is no longer string 1..200", taking({ title: z.string().min(1).max(100) })],
    ["add: takes.title is no longer string 1..200", taking({ title: fields.title.regex(/^\w+$/) })],
    ["add: takes.labels has tighter bounds on its size", taking({ labels: z.array(z.string()).max(4).optional() })],
    ["add: takes.priority is no longer 'high'", taking({ priority: z.enum(["low"]).default("low") })],
    ['add: the default of priority was "low", and is "high"', taking({ priority: fields.priority.default("high") })],
    ["add: gives.specs[].id is gone", { output: z.object({ specs: z.array(z.object(shown).omit({ id: true })) }) }],
    ["add: gives.specs[].id may now be missing", giving({ id: z.int().optional() })],
    ["add: gives.specs[].id may now be null", giving({ id: z.int().nullable() })],
    ["add: gives.specs[].status is no longer 'done'", giving({ status: z.enum(["todo"]) })],
    ["add: gives.specs[].status may now be string", giving({ status: z.string() })],
  ])("is broken where %s", (found, changes) => expect(after(changes)).toContain(found));

  it("may be added, and not removed", () => {
    const [one, two] = [{ add: operation }, { add: operation, list: { ...operation, method: "GET" } }].map(surfaceOf);
    expect([breaks(one, two), breaks(two, one)]).toEqual([[], ["list is gone"]]);
  });
});

describe("a command", () => {
  const run = () => {
    const root = program.createCommand("railyard");
    return [root, root.command("run").argument("[spec]").option("-f, --follow").option("--port <n>", "", "1")];
  };
  function after(change) {
    const [root, command] = run();
    const before = cliSurface(root);
    change(command, root);
    return breaks(before, cliSurface(root));
  }

  it("may get flags, optional arguments and neighbours", () =>
    expect(after((command, root) => root.command("stop") && command.option("--all").argument("[more]"))).toEqual([]));

  it("may be renamed if it keeps its name as an alias", () =>
    expect(after((command) => command.name("start").alias("run"))).toEqual([]));

  it.each([
    ["railyard run is gone", (command) => command.name("start")],
    ["railyard run: takes.--follow is gone", (command) => command.options.shift()],
    ["railyard run: takes.--follow is no longer switch", (command) => (command.options[0].required = true)],
    ["railyard run: takes.--port is no longer string", (command) => command.options[1].choices(["1"])],
    ['railyard run: the default of --port was "1", and is "2"', (command) => command.options[1].default("2")],
    ["railyard run: takes.--base is new and required", (command) => command.requiredOption("--base <branch>")],
    ["railyard run: takes.1 is now required", (command) => command.registeredArguments[0].argRequired()],
  ])("is broken where %s", (found, change) => expect(after(change)).toContain(found));
});

it("lets a tool get actions, and keeps those that it has, with their fields", () => {
  const tools = [{ name: "specs", inputSchema: { type: "object" } }];
  const surfaceOf = (actions) => mcpSurface(tools, { specs: { actions } });
  const create = { name: "add", operation };
  const [one, two] = [surfaceOf({ create }), surfaceOf({ create, copy: create })];
  expect([breaks(one, two), breaks(two, one)]).toEqual([[], ["specs copy is gone"]]);
  expect(breaks(one, mcpSurface([], {}))).toContain("specs is gone");
  const guarded = surfaceOf({ create: { ...create, operation: { ...operation, adminFields: ["labels"] } } });
  expect(breaks(one, guarded)).toEqual(["specs create: takes.labels is gone"]);
});

it("tells a type that a plugin writes from one that it reads", () => {
  const box = scratch();
  function surfaceOf({ request, provider, more }) {
    box.at(box.root).write({
      "package.json": JSON.stringify({ name: "yard", exports: { ".": "./dist/index.mjs" } }),
      "dist/index.d.mts": `export interface CallRequest { ${request} }
        export interface Provider<Options = unknown> { options: Options; ${provider} }
        export declare const defineProvider: <Options>(provider: Provider<Options>) => Provider<Options>;
        ${more}`,
    });
    return typeSurface(box.root, { lib: ["lib.es5.d.ts"], types: [] });
  }
  const old = surfaceOf({
    request: "prompt: string; turn: number",
    provider: "id: string; name?: string; call(request: CallRequest): Promise<string | null>",
    more: "export declare function serve(port?: number): void; export type Code = 'a' | 'b'; export type Old = {}",
  });
  const grown = surfaceOf({
    request: "prompt: string; turn: number; role: string",
    provider:
      "id?: string; name?: string; stop?(): void; call(request: CallRequest, more: 1): Promise<string | null | 0>",
    more: "export declare function serve(port?: number, host?: string): 1; export type Code = 'a' | 'b' | 'c'; export type Old = {}",
  });
  const broken = surfaceOf({
    request: "prompt: string | null",
    provider: "id: string; name: string; stop(): void; call(request: CallRequest): Promise<string>",
    more: "export declare function serve(port: number): void; export type Code = 'a'",
  });
  expect(breaks(old, grown)).toEqual([]);
  expect(new Set(breaks(old, broken))).toEqual(
    new Set([
      "yard Code: gives is no longer 'b'",
      "yard Old is gone",
      "yard defineProvider: gives().1.call().1.prompt may now be null",
      "yard defineProvider: gives().1.call().1.turn is gone",
      "yard defineProvider: gives().1.call=><Promise> is no longer null",
      "yard defineProvider: gives().1.name is now required",
      "yard defineProvider: gives().1.stop is new and required",
      "yard serve: gives().1 is now required",
    ]),
  );
});
