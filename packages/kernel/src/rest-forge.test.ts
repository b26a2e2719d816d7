import { parseRemote } from "@railyard/core/api";
import { expect, it } from "vitest";
import { forgeContext } from "./conformance/forge-stage.ts";
import { defineRestForge } from "./rest-forge.ts";

const forge = defineRestForge({
  id: "lab",
  name: "Lab",
  publicHost: "lab.test",
  publicByDefault: true,
  apiPath: "api",
  scopes: "a scope",
  open: () => "opened",
});

it.each([
  ["https://lab.test/a/b/c.git", { host: "lab.test", path: "a/b/c" }],
  ["git@lab.test-work:a/b", { host: "lab.test", path: "a/b" }],
  ["ssh://git@altssh.lab.test:443/a/b", { host: "lab.test", path: "a/b" }],
  ["git@own.test:a/b", { host: "own.test:3000", path: "a/b", server: "http://own.test:3000/git" }],
  ["https://lab.test-work.example/a/b", null],
  ["git@lab.test.example:a/b", null],
  ["http://own.test:3001/git/a/b", null],
])("recognises %s", async (remote, place) => {
  const context = forgeContext({ LAB_HOST: "http://own.test:3000/git/" });
  expect(await forge.recognise(parseRemote(remote), context)).toEqual(place);
});

it.each([
  ["https://lab.test", { LAB_TOKEN: "t" }, true],
  ["https://own.test", { LAB_TOKEN: "t" }, false],
  ["https://own.test", { LAB_TOKEN: "t", LAB_HOST: "Own.test" }, true],
  ["https://lab.test", { LAB_TOKEN: "t", LAB_HOST: "own.test" }, false],
  ["https://lab.test", { LAB_TOKEN: "t", LAB_HOST: "own test" }, false],
  ["http://own.test", { LAB_TOKEN: "t", LAB_HOST: "own.test" }, false],
  ["https://own.test:8443", { LAB_TOKEN: "t", LAB_HOST: "own.test" }, false],
  ["https://own.test/b", { LAB_TOKEN: "t", LAB_HOST: "own.test/a" }, false],
  ["https://own.test:8443/b", { LAB_TOKEN_OWN_TEST_8443_B: "t" }, true],
  ["https://lab.test", { LAB_TOKEN_OWN_TEST: "t" }, false],
])("has a token for %s in %j: %s", async (server, env, has) => {
  const opening = forge.open({ host: "", path: "a/b", server }, forgeContext(env));
  expect(await opening.catch(({ message }) => message)).toMatch(has ? /^opened$/ : /^There is no Lab token/);
});
