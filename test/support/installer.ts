import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";

/** Installing needs the machine's registry settings. The product itself only ever runs in a scratch machine. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) =>
    /^(PATH|HOME|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|\w+_PROXY|npm_config_(registry|cafile|cache))$/i.test(name),
  ),
);

export const exec = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

/** What an npm in a scratch machine needs to reach the same registry and cache. */
export function registryVariables() {
  const settings = JSON.parse(exec("/", "npm", "config", "list", "--json"));
  const { PATH: _path, HOME: _home, ...network } = env;
  const given = ["registry", "cafile", "cache"].filter((name) => settings[name]);
  return {
    ...network,
    ...Object.fromEntries(given.map((name) => [`npm_config_${name}`, settings[name]])),
    npm_config_prefer_offline: "true",
  };
}

/** Runs one of the checkout's tools, and shows what it says if it fails. */
export function passes(tool, ...args) {
  const path = fileURLToPath(new URL(`../../node_modules/.bin/${tool}`, import.meta.url));
  const { status, stdout, stderr } = spawnSync(path, args, { env, encoding: "utf8" });
  expect(status === 0 ? "" : `${tool} ended with ${status}: ${stdout}${stderr}`).toBe("");
}
