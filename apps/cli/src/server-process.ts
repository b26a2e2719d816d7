import { spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { type Api, clipStart, count, type ErrorBody, errorStatus, refuse } from "@railyard/core/api";
import { filesOf, readServerFile, readToken, version } from "@railyard/server/home";
import { note } from "./output.ts";
import { plainClient } from "./plain-client.ts";

export interface Installation {
  home: string;
  /** The script that is the `railyard` command. */
  entry: string;
}

/** A background server's exit status when another process has the data folder. */
export const EXIT_HOME_IN_USE = 75;

const IDLE_EXIT_SECONDS = 300;
const START_TIMEOUT_MS = 30_000;
const STOP_TIMEOUT_MS = 60_000;
/** A server that is starting or stopping holds the lock briefly. A program that embeds Railyard holds it for good. */
const MAX_REFUSALS = 10;
const POLL_MS = 20;

function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
  } catch {
    return false;
  }
  try {
    // In a container without an init process, one that has ended stays a zombie for good.
    return !/\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, "latin1"));
  } catch {
    return process.platform !== "linux";
  }
}

/** The server that owns the data folder, if one is ready. */
export async function findServer(home: string) {
  const address = readServerFile(home);
  if (!address || !isAlive(address.pid)) return undefined;
  const api = plainClient(address.url, readToken(home));
  const status = await api.getServer({}, { signal: AbortSignal.timeout(5000) }).catch(() => undefined);
  return status?.pid === address.pid ? { ...status, api } : undefined;
}

export async function stopServer(pid: number) {
  if (isAlive(pid)) process.kill(pid, "SIGTERM");
  for (const deadline = Date.now() + STOP_TIMEOUT_MS; isAlive(pid); await delay(POLL_MS))
    if (Date.now() > deadline)
      throw refuse("server_unreachable", `The server has not stopped after a minute. End it with \`kill -9 ${pid}\`.`);
}

function startInBackground({ home, entry }: Installation, doomed: string[]) {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const log = openSync(filesOf(home).serverLog, "a", 0o600);
  const child = spawn(
    process.execPath,
    [
      entry,
      "serve",
      "--port",
      "0",
      "--no-open",
      "--idle-exit",
      `${IDLE_EXIT_SECONDS}`,
      ...doomed.map((id) => `--doomed=${id}`),
    ],
    {
      cwd: home,
      env: { ...process.env, RAILYARD_HOME: home },
      stdio: ["ignore", log, log],
      detached: true,
    },
  );
  closeSync(log);
  child.unref();
  return child;
}

function whyNoServer(home: string) {
  const log = filesOf(home).serverLog;
  const lastLine = readFileSync(log, "utf8").trim().split("\n").at(-1) ?? "";
  try {
    const { error, message, ...details } = JSON.parse(lastLine) as ErrorBody;
    if (error in errorStatus) return refuse(error, message, details);
  } catch {
    // It died without a refusal.
  }
  return refuse("server_unreachable", `The server did not start. ${log} ends with: ${clipStart(lastLine, 1000)}`);
}

/**
 * Connects to the data folder's server, starting one if none runs. Of several that start at once, the lock lets one live.
 * One that starts takes up all unfinished runs but the `doomed`, which the caller is about to cancel.
 */
export async function openServer(installation: Installation, doomed: string[] = []): Promise<Api> {
  const { home } = installation;
  let refusals = 0;
  let child: ReturnType<typeof startInBackground> | undefined;
  for (const deadline = Date.now() + START_TIMEOUT_MS; Date.now() < deadline; await delay(POLL_MS)) {
    const server = await findServer(home);
    if (server?.version === version) {
      // A loser that has yet to try the lock would otherwise take it once the winner has been stopped.
      if (child?.pid !== server.pid) child?.kill();
      else if (server.activeRuns > doomed.length)
        note(
          `A server has been started, and goes on with ${count(server.activeRuns - doomed.length, "unfinished run")}.`,
        );
      return server.api;
    }
    if (server && server.activeRuns > 0)
      throw refuse(
        "version_mismatch",
        `The server is version ${server.version}, this command is ${version}, and the server is busy with ` +
          `${count(server.activeRuns, "run")}. Wait for that, or run \`railyard stop\`: the work then goes on in this version.`,
      );
    if (server) await stopServer(server.pid);
    else if (!child || (child.exitCode === EXIT_HOME_IN_USE && ++refusals < MAX_REFUSALS))
      child = startInBackground(installation, doomed);
    else if (child.exitCode !== null || child.signalCode !== null) break;
  }
  child?.kill();
  throw whyNoServer(home);
}
