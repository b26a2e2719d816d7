import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { linkPeers } from "../../apps/server/src/peers.ts";
import { loadPackage } from "../../apps/server/src/plugin-package.ts";
import { freePort } from "../support/free-port.ts";
import { writeFiles } from "../support/scratch.ts";

const PROGRAM = fileURLToPath(new URL("node_modules/.temporal/bin/temporal", import.meta.url));
const PLUGIN = fileURLToPath(new URL("../../plugins/temporal", import.meta.url));
const [NAME, FOLDER] = ["railyard-plugin-temporal", "package-temporal"];

/** A real Temporal on loopback, with a database file. The caller stops it. */
export async function startTemporal() {
  if (!existsSync(PROGRAM)) throw new Error("This test needs Temporal. `npm run test:cluster` installs it.");
  const home = mkdtempSync(join(tmpdir(), "railyard-temporal-"));
  const options = { cwd: home, env: { HOME: home }, maxBuffer: 2 ** 28 };
  const port = await freePort();
  const address = `127.0.0.1:${port}`;
  let child, ended;
  let databases = 0;

  async function launch() {
    const args = `server start-dev --headless --ip 127.0.0.1 --port ${port} --db-filename ${databases}.db
      --dynamic-config-value frontend.enableServerVersionCheck=false --log-level error
      --sqlite-pragma journal_mode=WAL --sqlite-pragma synchronous=OFF`.split(/\s+/);
    child = spawn(PROGRAM, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
    ended = once(child, "close");
    let said = "";
    await new Promise((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr])
        stream.on("data", (text) => (said = (said + text).slice(-20_000)).includes("Temporal Server:") && resolve());
      ended.then(() => reject(new Error(`Temporal ended: ${said}`)), reject);
    });
  }

  async function kill() {
    child.kill("SIGKILL");
    await ended;
  }

  async function stop() {
    await kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  }

  await launch().catch(async (error) => {
    await stop();
    throw error;
  });
  return {
    address,
    kill,
    /** Kills it if it is running, and starts it at the same address: with its data, unless it is to be `empty`. */
    async restart({ empty = false } = {}) {
      await kill();
      if (empty) databases++;
      await launch();
    },
    stop,
    /** What Temporal's own command line answers. */
    async ask(...args) {
      const { stdout } = await promisify(execFile)(PROGRAM, [...args, "--address", address, "-o", "json"], options);
      return JSON.parse(stdout);
    },
  };
}

/** Lays the built plugin out in a data folder as `railyard plugin add` would, but without the network. */
export function installTemporalPlugin(home, config) {
  const copy = join(home, "plugins", FOLDER, "node_modules", NAME);
  mkdirSync(copy, { recursive: true, mode: 0o700 });
  for (const name of ["package.json", "dist"]) cpSync(join(PLUGIN, name), join(copy, name), { recursive: true });
  symlinkSync(join(PLUGIN, "node_modules/@temporalio"), join(copy, "../@temporalio"));
  writeFiles(join(home, "plugins"), {
    [`${FOLDER}/entry.mjs`]: `export * as loaded from "${NAME}";\n`,
    "plugins.json": JSON.stringify([{ id: "temporal", name: NAME, source: PLUGIN, folder: FOLDER, config }]),
  });
}

/** The built plugin in this process. `kindWith(settings)` gives its scheduler kind, and the errors that it logs. */
export async function loadTemporalPlugin() {
  const home = mkdtempSync(join(tmpdir(), "railyard-plugin-"));
  installTemporalPlugin(home, {});
  linkPeers(join(home, "plugins"));
  const plugin = await loadPackage(join(home, "plugins", FOLDER));
  return {
    kindWith(settings) {
      const errors = [];
      const logger = { error: (message, cause) => errors.push(`${message}: ${cause}`) };
      return { kind: plugin.setup({ config: plugin.config.parse(settings), logger }).schedulers[0], errors };
    },
    remove: () => rmSync(home, { recursive: true, force: true }),
  };
}
