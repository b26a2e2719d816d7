import { randomBytes } from "node:crypto";
import { chmodSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { lockFile } from "@railyard/adapters-sqlite";
import { refuse } from "@railyard/core";
import { filesOf, readServerFile, readToken } from "./home.ts";

/** Makes this process the data folder's one owner. */
export function takeHome(folder: string) {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const home = realpathSync(folder);
  const files = filesOf(home);
  const release = lockFile(files.lock);
  if (!release) {
    const other = readServerFile(home);
    throw refuse(
      "home_in_use",
      other
        ? `A Railyard server (pid ${other.pid}) already serves ${home} at ${other.url}. Sign in to it with \`railyard open\`, or run \`railyard stop\`.`
        : `Another Railyard has ${home} open. Close that one, or use another RAILYARD_HOME.`,
    );
  }
  try {
    rmSync(files.server, { force: true });
    if (!readToken(home)) writeFileSync(files.token, randomBytes(32).toString("base64url"), { mode: 0o600 });
    chmodSync(files.token, 0o600);
    return { home, files, token: readToken(home), release };
  } catch (error) {
    release();
    throw error;
  }
}
