import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import type { CallContext, CallRequest, Provider, ProviderEvent, Usage, Variables } from "../plugin.ts";

/** What the model does next. `error` is a refused login, and `hang` is never answered. */
export type ModelMove =
  | { write: { path: string; content: string } }
  | { text: string }
  | { error: "auth" }
  | { hang: true };

/** A provider's surroundings, set up so that its model follows a script. */
export interface ProviderStage {
  options?: Record<string, unknown>;
  /** Over a scratch `HOME`, and a `PATH` with this Node and the system's own programs. */
  env?: Variables;
  model?: string;
  /** All the text that the model has been sent so far. */
  heard(): string;
  /** All that the model has reported so far. A provider that reports usage needs it. */
  tokens?(): Usage;
  close?(): unknown;
}
export type SetProviderStage = (script: ModelMove[], place: { home: string }) => ProviderStage | Promise<ProviderStage>;

type Program = Parameters<CallContext["spawn"]>[0];
type Recording = { lines: string[] } & Awaited<ReturnType<CallContext["spawn"]>>;

interface Twist {
  signal?: AbortSignal;
  /** Lines to slip in before one that a program has printed. */
  noise?(line: string, index: number): string[];
  /** Played in place of the programs. */
  replay?: Recording[];
}

async function runProgram(program: Program, cwd: string, signal: AbortSignal, twist: Twist): Promise<Recording> {
  signal.throwIfAborted();
  const child = spawn(program.command, program.args, { cwd, env: program.env, detached: true });
  const recording: Recording = { lines: [], exitCode: null, stderr: "" };
  function end() {
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // They have all ended.
    }
  }
  for (const one of [signal, program.signal]) one?.addEventListener("abort", end);
  child.once("exit", end);
  const { stdin, feed } = program;
  pipeline(typeof stdin === "string" ? [stdin] : stdin, child.stdin, { end: !feed }).catch(() => {});
  child.stdin.on("error", () => {});
  child.stderr.setEncoding("utf8").on("data", (text: string) => (recording.stderr += text));
  const closed = once(child, "close").then(
    ([code]) => code as number | null,
    () => 127,
  );
  for await (const line of createInterface({ input: child.stdout })) {
    for (const stray of twist.noise?.(line, recording.lines.length) ?? []) program.onLine(stray);
    recording.lines.push(line);
    if (feed && line.includes(feed.until)) child.stdin.end();
    program.onLine(line);
  }
  recording.exitCode = await closed;
  signal.throwIfAborted();
  return recording;
}

/** Calls a provider as the host does, in a scratch repository and a scratch home. */
export async function rehearse<Options>(provider: Provider<Options>, setStage: SetProviderStage, script: ModelMove[]) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "railyard-conformance-")));
  const [home, cwd, bin] = [join(root, "home"), join(root, "repo"), join(root, "bin")];
  for (const folder of [home, cwd, bin]) mkdirSync(folder);
  symlinkSync(process.execPath, join(bin, "node"));
  const stage = await setStage(script, { home });
  const env = { HOME: home, PATH: `${bin}:/usr/bin:/bin`, LANG: "C.UTF-8", ...stage.env };
  execFileSync("git", ["init", "--quiet"], { cwd, env, stdio: "ignore" });
  const options = provider.options.parse(stage.options ?? {});
  const closing = new AbortController();
  let calls = 0;

  return {
    cwd,
    stage,
    detect: () =>
      provider.detect({
        options,
        env,
        signal: closing.signal,
        async run(command, args, variables) {
          const { status, error, stdout, stderr } = spawnSync(command, args, {
            cwd: home,
            env: variables,
            encoding: "utf8",
            timeout: 30_000,
          });
          return error ? { exitCode: 127, stdout: "", stderr: "" } : { exitCode: status, stdout, stderr };
        },
      }),

    async call(fields: Partial<CallRequest<Options>>, twist: Twist = {}) {
      const signal = AbortSignal.any([closing.signal, ...(twist.signal ? [twist.signal] : [])]);
      const events: ProviderEvent[] = [];
      const recordings: Recording[] = [];
      const request: CallRequest<Options> = {
        options,
        role: "developer",
        turn: calls,
        prompt: "Go on.",
        cwd,
        folder: join(root, `call-${calls++}`),
        runFolder: join(root, "run"),
        env,
        access: "write",
        sandboxed: false,
        model: stage.model ?? provider.defaultModel,
        effort: null,
        sessionId: null,
        sessionUsage: null,
        mcpServers: {},
        replySchema: null,
        maxTurns: 20,
        maxCostUsd: null,
        ...fields,
      };
      const result = await provider.call(request, {
        signal,
        emit: (event) => void events.push(event),
        async spawn(program) {
          const earlier =
            twist.replay && (twist.replay[recordings.length] ?? { lines: [], exitCode: null, stderr: "" });
          for (const line of earlier?.lines ?? []) program.onLine(line);
          const recording = earlier ?? (await runProgram(program, cwd, signal, twist));
          recordings.push(recording);
          return { exitCode: recording.exitCode, stderr: recording.stderr };
        },
      });
      const sessionId = events.findLast((event) => event.type === "session")?.sessionId ?? null;
      return { request, result, sessionId, recordings };
    },

    async close() {
      closing.abort();
      await stage.close?.();
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
