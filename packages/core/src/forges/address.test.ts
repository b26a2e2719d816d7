import fc from "fast-check";
import { expect, it } from "vitest";
import { parseForgeHost, parseRemote } from "./address.ts";

it("reads every way of writing a remote, and leaves credentials out", () => {
  const word = fc.stringMatching(/^[a-z][a-z0-9-]{0,8}$/);
  const form = fc.constantFrom(
    "https://HOST/",
    "https://me:t0k%40n@HOST/",
    "git@HOST:",
    "HOST:",
    "ssh://git@HOST:2222/",
    "git://HOST/",
  );
  fc.assert(
    fc.property(
      form,
      word,
      fc.array(word, { minLength: 2, maxLength: 3 }),
      fc.constantFrom("", ".git", "/", ".git/"),
      (start, name, path, end) => {
        const host = `${name}.example`;
        expect(parseRemote(start.replace("HOST", host.toUpperCase()) + path.join("/") + end)).toEqual({
          host,
          path: path.join("/"),
          web: start.startsWith("https") ? "https" : null,
        });
      },
    ),
    { seed: 1 },
  );
});

it("keeps a web port, and takes a folder for no forge", () => {
  expect(parseRemote("http://localhost:3000/a/b.git")).toEqual({ host: "localhost:3000", path: "a/b", web: "http" });
  expect(["/srv/app.git", "../app", "file:///srv/app.git", "./a:b"].map(parseRemote)).toEqual([null, null, null, null]);
});

it.each([
  ["f:git.test", "https://git.test:443/a/b/c.git", "https://git.test a/b/c"],
  ["f:HTTP://Git.test:3000/Code/", "http://git.test:3000/Code/a/b", "http://git.test:3000/Code a/b"],
  ["f:git.test:8443/code", "ssh://git@git.test:2222/code/b", "https://git.test:8443/code code/b"],
  ["f:work=git.test/code", "work:a/b", "https://git.test/code a/b"],
  ["f:git.test", "http://git.test/a/b", "https://git.test a/b"],
  ["f:git.test/code", "https://git.test/codex/a/b", null],
  ["f:git.test", "https://git.test:8443/a/b", null],
  ["f:git.test", "git@git.test.example:a/b", null],
])("with %s in forgeHosts, places %s", (entry, remote, wanted) => {
  const place = parseForgeHost(entry).place(parseRemote(remote));
  expect(place && `${place.server} ${place.path}`).toBe(wanted);
});

it("takes no server that lacks its forge, or has a login, a query or a way up", () => {
  const entries = ["git.test", "https://git.test", "f:me:pw@git.test", "f:git.test/?a", "f:git.test/..", "f:ftp://x"];
  expect(entries.filter(parseForgeHost)).toEqual([]);
});
