import fc from "fast-check";
import { expect, it } from "vitest";
import { withEndingsOf } from "../text/line-endings.ts";
import { isDenied, refuseCodePath } from "./paths.ts";

const words = (text) => text.split(/\s+/);

it("withholds what usually holds secrets, however it is spelt, and no ordinary file", () => {
  const secret =
    words(`.env app/.ENV.local prod.env .env.bak .env~ .envrc .git/config .G\u200cit/hooks/pre-commit a/.ssh/config
    certs/tls.key tls.pem id_ed25519 .npmrc config/secrets.yml infra/prod.tfvars .railyard/token .docker/config.json`);
  const plain = words(`.env.example .gitignore .github/workflows/ci.yml src/env.ts src/secrets/mask.ts src/key.ts
    id_ed25519.pub .docker/Dockerfile railyard.yaml docs/credentials.md k8s/service-account.yaml`);
  expect(secret.filter((path) => !isDenied(path))).toEqual([]);
  expect(plain.filter(isDenied)).toEqual([]);
});

it("admits no path that leaves the root or has two spellings", () => {
  const path = fc.string({ unit: fc.constantFrom("a", ".", "..", "/"), maxLength: 8 });
  fc.assert(
    fc.property(path, (one) => {
      const isPlain = new URL(`file:///root/${one}`).pathname === `/root/${one}` && !/^$|^\/|\/\/|\/$/.test(one);
      expect(refuseCodePath(one)?.code).toBe(isPlain ? undefined : "invalid_path");
    }),
    { seed: 11 },
  );
});

it("keeps a file's line endings through a text area", () => {
  expect(withEndingsOf("a\r\nb\r\nc\nd", "a\nB\nmore\nc\nd")).toBe("a\r\nB\r\nmore\r\nc\nd");
  expect(withEndingsOf("a\r\nb\n", "a\nb\n")).toBe("a\r\nb\n");
  expect(withEndingsOf("a\nb\n", "a\r\nB\r\n")).toBe("a\nB\n");
});

it("keeps the ending of every line between two edits", () => {
  const endings = fc.array(fc.constantFrom("\n", "\r\n", "\r"), { minLength: 1, maxLength: 12 });
  fc.assert(
    fc.property(endings, (each) => {
      const body = each.map((ending, index) => `line ${index}${ending}`).join("");
      const edited = `new first\n${body.replace(/\r\n?/g, "\n")}new last`;
      expect(withEndingsOf(`first\r\n${body}last`, edited)).toBe(`new first\r\n${body}new last`);
    }),
    { seed: 11 },
  );
});
