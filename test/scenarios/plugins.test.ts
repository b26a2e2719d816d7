import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { cliIn, freestyle } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";

async function machine(env) {
  const box = scratch({ tools: ["npm"], env: { npm_config_offline: "true", ...env } });
  const cli = cliIn(box, box.repository().path);
  const json = async (...args) => (await cli([...args, "--json"])).json;
  const folder = box.file("acme");
  await cli(["plugin", "new", folder]);
  const source = readFileSync(`${folder}/index.mjs`, "utf8");
  const installed = async () => (await json("plugin", "list")).plugins.filter((plugin) => plugin.source !== null);
  return { box, cli, json, folder, source, installed, rewrite: (text) => writeFileSync(`${folder}/index.mjs`, text) };
}

it("names what is wrong with a plugin, and keeps the version that worked", async () => {
  const { box, json, folder, source, installed, rewrite } = await machine();
  await json("plugin", "add", folder);
  const before = await installed();
  for (const [text, words] of [
    [source.replace("apiVersion: 1", "apiVersion: 2"), "apiVersion: must be 1"],
    [source.replace('id: "acme",\n  api', 'id: "claude",\n  api'), 'another plugin has the id "claude"'],
    [source.replace('id: "acme"', 'id: "command"'), 'the provider "command" is already registered'],
    [source.replace("input: 1,", "input: -1,"), "prices.0.input"],
    [`${source}throw new Error("boom");`, "boom"],
    ["export const nothing = 1;", "no default export"],
  ]) {
    rewrite(text);
    expect(await json("plugin", "add", folder)).toMatchObject({
      error: "invalid_plugin",
      message: expect.stringContaining(words),
    });
  }
  expect((await json("plugin", "add", "./absent")).message).toContain("no such file");
  expect([
    await installed(),
    readdirSync(box.file("data/plugins")).filter((name) => name.startsWith("package-")).length,
  ]).toEqual([before, 1]);
  expect((await json("plugin", "new", folder)).message).toContain("not empty");
});

it("validates settings, and starts without a plugin that has since broken", async () => {
  const { box, cli, json, folder, source, installed, rewrite } = await machine();
  const fault = box.file("fault");
  rewrite(`import { existsSync } from "node:fs"; if (existsSync("${fault}")) throw new Error("boom");\n${source}`);
  expect((await json("plugin", "add", folder, "--set", "programme=x")).message).toContain("programme");
  await json("plugin", "add", folder, "--set", 'program=["absent"]');
  expect((await json("providers", "acme")).problem).toContain("absent does not start");
  expect((await json("plugin", "config", "acme", "--set", "program=7")).message).toContain("Nothing was changed");
  expect(await json("plugin", "config", "acme", "--set", "program=null")).toEqual({});
  expect((await json("providers", "acme")).version).toBe("placeholder");

  await cli(["stop"]);
  writeFileSync(fault, "");
  expect(await installed()).toMatchObject([{ id: "acme", problem: expect.stringContaining("boom"), providers: [] }]);
  expect((await cli(["doctor"])).stdout).toMatch(/plugin acme.*boom/);
  expect((await cli(["run", "a b", ...freestyle("touch a")])).code).toBe(0);
  expect([await json("plugin", "remove", "acme"), await installed()]).toEqual([{ removed: "acme" }, []]);
  expect((await json("plugin", "remove", "claude")).error).toBe("plugin_not_found");
});

it("outlives a plugin that throws in the background, and names it", async () => {
  const { cli, json, folder, source, installed, rewrite } = await machine();
  const faulty = source.replace(
    "const result =",
    'setTimeout(() => { throw new Error("from a timer"); }); const result =',
  );
  rewrite(`${faulty}void Promise.reject(new Error("from a promise"));`);
  await json("plugin", "add", folder);
  const { pid } = cli.server();
  expect((await installed())[0].problem).toContain("from a promise");
  expect((await cli(["run", "a b", "--provider", "acme", "--loop", "freestyle", "--check", "true"])).code).toBe(0);
  expect([(await installed())[0].problem, cli.server().pid]).toEqual([expect.stringContaining("from a timer"), pid]);

  rewrite(source.replace("    options:", "    variablesFor: (options) => options.names.map(String),\n    options:"));
  await json("plugin", "add", folder);
  expect((await json("providers", "acme")).problem).toContain('The provider "acme" failed');
});

it("installs a tarball and a package from a registry, and removes neither under a run", async () => {
  const registry = createServer((request, response) => {
    const dist = { tarball: `http://${request.headers.host}/acme.tgz` };
    const [name, version] = ["railyard-plugin-acme", "0.1.0"];
    if (request.url === "/acme.tgz") return response.end(readFileSync(tarball));
    response.writeHead(request.url === `/${name}` ? 200 : 404, { "content-type": "application/json" });
    return response.end(
      JSON.stringify({ name, "dist-tags": { latest: version }, versions: { [version]: { name, version, dist } } }),
    );
  });
  await once(registry.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void registry.close());
  const { box, json, folder, installed } = await machine({
    npm_config_offline: "false",
    npm_config_update_notifier: "false",
    npm_config_registry: `http://127.0.0.1:${registry.address().port}`,
  });
  const tarball = `${folder}/${box.at(folder).sh("npm pack --silent")}`;
  expect((await json("plugin", "add", tarball)).providers).toEqual(["acme"]);
  expect((await json("plugin", "add", "railyard-plugin-absent")).message).toContain("404");
  await json("plugin", "add", "railyard-plugin-acme@0.1.0");
  expect(await installed()).toMatchObject([{ source: "railyard-plugin-acme@0.1.0", problem: null }]);

  const [run] = (
    await json("run", "a b", "--provider", "acme", "--loop", "freestyle", "--check", "false", "--max-tokens", "1")
  ).runs;
  expect([run.reason, (await json("plugin", "remove", "acme")).error]).toEqual(["budget", "plugin_in_use"]);
});
