import fc from "fast-check";
import { expect, it } from "vitest";
import { parseRemote } from "./address.ts";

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
        });
      },
    ),
    { seed: 1 },
  );
});

it("keeps a web port, and takes a folder for no forge", () => {
  expect(parseRemote("http://localhost:3000/a/b.git")).toEqual({ host: "localhost:3000", path: "a/b" });
  expect(["/srv/app.git", "../app", "file:///srv/app.git", "./a:b"].map(parseRemote)).toEqual([null, null, null, null]);
});
