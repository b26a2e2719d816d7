import { posix, win32 } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { refusePath } from "./paths.ts";

const plain = fc.array(fc.constantFrom("src", "app.ts", "é", "a b", ".github", "console.js", ".envoy", "..a"), {
  maxLength: 3,
});
const inAnyCase = (...names) => fc.mixedCase(fc.constantFrom(...names));
const around = (name) => fc.tuple(plain, name, plain).map((parts) => parts.flat().join("/"));
const always = (paths, holds) =>
  fc.assert(
    fc.property(paths, (path) => void holds(path)),
    { seed: 1, numRuns: 500 },
  );

it("accepts plain paths", () => {
  always(around(fc.constant("file")), (path) => expect(refusePath(path, "patch")).toBeUndefined());
});

it("accepts only what stays inside the worktree, and means the same on Windows", () => {
  const pieces = fc.constantFrom("..", ".", "/", "/", "/", "\\", "a", "a", "b", "C:", " ", "\0", "．", "~");
  let accepted = 0;
  always(
    fc.array(pieces, { minLength: 1, maxLength: 6 }).map((parts) => parts.join("")),
    (path) => {
      if (refusePath(path, "read")) return;
      accepted++;
      expect(posix.resolve("/root", path)).toBe(`/root/${path}`);
      expect(win32.resolve("C:\\root", path)).toBe(`C:\\root\\${path.replaceAll("/", "\\")}`);
    },
  );
  expect(accepted).toBeGreaterThan(20);
});

it("refuses protected names at any depth, in any letter case and any disguise", () => {
  const names = inAnyCase(
    ".git",
    ".railyard",
    ".specrails",
    ".claude",
    ".codex",
    ".gemini",
    ".kimi-code",
    ".agents",
    ".ssh",
    ".aws",
    "node_modules",
    ".env",
    ".env.local",
  );
  const disguises = fc.constantFrom(
    (name) => name,
    (name) => `${name}.`,
    (name) => `${name} `,
    (name) => `${name}::$DATA`,
    (name) => `${name[0]}\u200c${name.slice(1)}`,
    (name) => name.replace("s", "ſ").replace("K", "\u212a").replace("g", "ｇ"),
  );
  always(around(fc.tuple(names, disguises).map(([name, disguise]) => disguise(name))), (path) =>
    expect(refusePath(path, "read")?.code).toBe("runtime_recovery_blocked"),
  );
});

it("refuses device names, with or without an extension", () => {
  const devices = inAnyCase("con", "prn", "aux", "nul", "com1", "lpt9", "com¹", "conin$");
  always(around(fc.tuple(devices, fc.constantFrom("", ".txt", " .tar.gz")).map((parts) => parts.join(""))), (path) =>
    expect(refusePath(path, "read")?.code).toBe("runtime_recovery_blocked"),
  );
});

it("lets the plan and the agents' instructions be read, and not patched", () => {
  const files = inAnyCase(
    "AGENTS.md",
    "docs/CLAUDE.md",
    "GEMINI.md",
    "openspec/changes/a/tasks.md",
    "openspec/config.yaml",
  );
  always(files, (path) =>
    expect([refusePath(path, "read"), refusePath(path, "patch")?.status]).toEqual([undefined, 409]),
  );
  expect(refusePath("openspec/specs/a/spec.md", "patch")).toBeUndefined();
});

it("takes 1,024 characters and no more", () => {
  expect([1024, 1025].map((length) => refusePath("a".repeat(length), "read")?.status)).toEqual([undefined, 409]);
});
