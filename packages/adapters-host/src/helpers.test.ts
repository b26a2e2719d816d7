import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { isRunning, scratch } from "../../../test/support/scratch.ts";
import { helpers } from "./helpers.ts";

function open() {
  const box = scratch();
  const port = helpers(box.file("helpers"));
  onTestFinished(() => port.close());
  const capture = (command, args, options) =>
    port.capture({ command, args, cwd: box.root, env: box.env, selfContained: true, ...options });
  return { box, port, capture, sh: (line, options) => capture("sh", ["-c", line], options) };
}

const text = fc.oneof(
  fc.string({ unit: "binary" }).filter((one) => !one.includes("\0")),
  fc.string({ unit: fc.constantFrom(..."'\"\\$`(){};|&<>*?~#!%\n -a".split("")) }),
);

it("carries any arguments, variables and input through a shell unchanged", async () => {
  const { box, sh, capture } = open();
  await fc.assert(
    fc.asyncProperty(fc.array(text), text, fc.uint8Array(), async (args, value, bytes) => {
      const line = 'printf "%s\\0" "$VALUE" "$@"';
      const { stdout } = await capture("sh", ["-c", line, "sh", ...args], { env: { ...box.env, VALUE: value } });
      expect(stdout.split("\0")).toEqual([value, ...args, ""]);
      const stdin = Buffer.from(bytes).toString("latin1");
      expect((await sh("cat", { stdin, encoding: "latin1" })).stdout).toBe(stdin);
    }),
    { seed: 1 },
  );
});

it.each([
  ["a failure", "sh", ["-c", "printf out; printf err >&2; exit 129"]],
  ["a missing program", "missing", []],
  ["a missing folder", "true", [], { cwd: "/missing" }],
  ["long output", "sh", ["-c", "seq 200000; seq 200000 >&2"]],
  ["input that is not read", "true", [], { stdin: "\0".repeat(60_000) }],
  ["long input", "cat", [], { stdin: "a".repeat(1e6) }],
  ["no input", "cat", []],
  ["a name that a shell refuses", "/usr/bin/env", ["-u", "RAILYARD_ATTEMPT"], { env: { "a;b": "c" } }],
])("gives the same result with and without a shell for %s", async (_, command, args, options) => {
  const { capture } = open();
  const direct = await capture(command, args, { ...options, selfContained: false });
  expect(await capture(command, args, options)).toEqual(direct);
});

it("reuses a shell, which passes nothing on from one program to the next, and ends it on closing", async () => {
  const { box, port, capture, sh } = open();
  const shell = Number((await sh("echo $PPID", { env: { ...box.env, SECRET: "s" } })).stdout);
  expect(shell).not.toBe(process.pid);
  expect(Number((await sh("echo $PPID")).stdout)).toBe(shell);
  const names = (await capture("env", [])).stdout.match(/^\w+(?==)/gm).filter((name) => !/^(_|SHLVL)$/.test(name));
  expect(names.toSorted()).toEqual([...Object.keys(box.env), "RAILYARD_ATTEMPT"].toSorted());
  port.close();
  await expect.poll(() => isRunning(shell), { timeout: 10_000 }).toBe(false);
});

it("notes a program's marker for the next server while it runs", async () => {
  const { box, sh } = open();
  expect(await sh('test -f "helpers/$RAILYARD_ATTEMPT"')).toMatchObject({ exitCode: 0 });
  expect(readdirSync(box.file("helpers"))).toEqual([]);
});

it("gives no exit code for a program that was killed, or whose shell was, and leaves none running", async () => {
  const { box, sh } = open();
  expect(await sh("kill -9 $$")).toMatchObject({ exitCode: null });
  expect(await sh("echo $$ >pid; kill -9 $PPID; exec sleep 600")).toMatchObject({ exitCode: null });
  expect(isRunning(Number(box.at(box.root).sh("cat pid")))).toBe(false);
  expect(await sh("echo again")).toMatchObject({ exitCode: 0, stdout: "again\n" });
});

it("does not make one program wait for another", async () => {
  const { box, sh } = open();
  const gate = box.gate();
  const results = await Promise.all([sh(`${gate.wait}; echo one`), sh("echo >gate; echo two")]);
  expect(results.map(({ stdout }) => stdout)).toEqual(["one\n", "two\n"]);
});
