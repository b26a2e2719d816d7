import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { messageOf, type Pty, type PtyRequest, type Ptys, refuse } from "@railyard/core";
import { MARKER_VARIABLE } from "./process-table.ts";
import { HOLDER } from "./pty-holder.ts";
import { confined } from "./sandbox/confined.ts";
import type { Machine } from "./sandbox/layout.ts";
import { supervise } from "./supervise.ts";
import { terminate } from "./terminate.ts";

const LIBRARY = "@lydell/node-pty";
const TERMINAL_VARIABLES = { TERM: "xterm-256color", COLORTERM: "truecolor" };

/** A program that prints more than this must wait, so that it can neither occupy the server nor outrun a browser. */
const [BURST_CHARACTERS, BURST_MS] = [64_000, 40];

function readAtPace(output: Readable, onOutput: (text: string) => void) {
  let [began, characters] = [0, 0];
  output.setEncoding("utf8").on("data", (text: string) => {
    onOutput(text);
    if (performance.now() - began > BURST_MS) [began, characters] = [performance.now(), 0];
    if ((characters += text.length) < BURST_CHARACTERS) return;
    output.pause();
    setTimeout(() => output.resume(), BURST_MS);
  });
}

/** `folder` has a file for each terminal that may have processes. */
export function hostPtys({
  folder,
  library = LIBRARY,
  ...machine
}: Machine & { folder: string; library?: string }): Ptys {
  const require = createRequire(import.meta.url);

  function open(request: PtyRequest): Pty {
    const { id, columns, rows } = request;
    const marker = { [MARKER_VARIABLE]: `${id}:` };
    const { command, args, cwd, env } = confined(request, machine, { hasOwnTerminal: true });
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, id), "");
    const holder = spawn(process.execPath, ["-e", HOLDER, require.resolve(library)], {
      cwd: "/",
      env: marker,
      detached: true,
    });
    const send = (message: unknown) => void holder.stdin.write(`${JSON.stringify(message)}\n`);
    // Input for a program that has just ended.
    holder.stdin.on("error", () => {});
    send({ command, args, cwd, env: { ...env, ...TERMINAL_VARIABLES, ...marker }, columns, rows });
    for (const output of [holder.stdout, holder.stderr]) readAtPace(output, (text) => request.onOutput(text));

    const ending = new AbortController();
    async function untilGone() {
      const exit = await supervise(holder, ending, marker[MARKER_VARIABLE]).catch((error: unknown) => {
        if (!ending.signal.aborted) request.onOutput(`${messageOf(error)}\r\n`);
      });
      if (ending.signal.aborted) holder.stdout.destroy();
      await finished(holder.stdout).catch(() => {});
      rmSync(join(folder, id), { force: true });
      return exit?.exitCode ?? null;
    }
    return { write: send, resize: send, end: () => ending.abort(), exited: untilGone() };
  }

  return {
    open,

    async load() {
      try {
        require(library);
      } catch (error) {
        throw refuse(
          "terminal_unavailable",
          `Terminals need ${LIBRARY} and its binary for ${process.platform}-${process.arch}, which did not load ` +
            `(${messageOf(error).split("\n", 1)[0]}). Install Railyard again, without --omit=optional. All else works without it.`,
        );
      }
    },

    async endLeftovers() {
      const left = existsSync(folder) ? readdirSync(folder) : [];
      await Promise.all(
        left.map(async (id) => {
          await terminate({ marker: `${id}:`, since: statSync(join(folder, id)).mtimeMs });
          rmSync(join(folder, id), { force: true });
        }),
      );
    },
  };
}
