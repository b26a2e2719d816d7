import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };

/** A hash of the sources, put in by the bundler, so that two builds of one release are told apart. */
declare const RAILYARD_BUILD: string | undefined;

export const version = `${manifest.version}+${typeof RAILYARD_BUILD === "string" ? RAILYARD_BUILD : "source"}`;

export const defaultHome = (env: Record<string, string | undefined>) =>
  resolve(env.RAILYARD_HOME || join(env.HOME || homedir(), ".railyard"));

/** The layout of a data folder. */
export const filesOf = (home: string) => ({
  lock: join(home, "lock"),
  database: join(home, "railyard.db"),
  token: join(home, "token"),
  mcpToken: join(home, "mcp-token"),
  secretKey: join(home, "secret-key"),
  server: join(home, "server.json"),
  serverLog: join(home, "server.log"),
  runs: join(home, "runs"),
  attachments: join(home, "attachments"),
  helpers: join(home, "helpers"),
  plugins: join(home, "plugins"),
  samples: join(home, "demo"),
  worktrees: join(home, "worktrees"),
  clones: join(home, "clones"),
  crates: join(home, "crates"),
  state: join(home, "worktree-state"),
  toolboxes: join(home, "toolboxes"),
  terminals: join(home, "terminals"),
  temp: join(home, "tmp"),
});

const addressSchema = z.object({ pid: z.int().positive(), url: z.string() });

/** What `server.json` says. A crash leaves it behind, so it is a hint and never a lock. */
export function readServerFile(home: string) {
  try {
    return addressSchema.parse(JSON.parse(readFileSync(filesOf(home).server, "utf8")));
  } catch {
    return undefined;
  }
}

export function readToken(home: string) {
  try {
    return readFileSync(filesOf(home).token, "utf8").trim();
  } catch {
    return "";
  }
}

/** Tells data folders apart, also those that have one path on several machines. */
export const identityOf = (home: string) =>
  createHash("sha256")
    .update(`${home}\n${readToken(home)}`)
    .digest("hex")
    .slice(0, 12);
