import { z } from "zod";
import { changes } from "../events/changes.ts";
import type { McpServers } from "../providers/mcp.ts";
import { confineCommand } from "../sandbox/enclosure.ts";
import { clip, clipStart } from "../text/clip.ts";
import type { Bench } from "../verification/bench.ts";
import type { Health } from "./health.ts";

const MAX_TOOLS = 200;
const [INITIALIZE, LIST_TOOLS] = [1, 2];
const GREETING = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "railyard", version: "1" } };

const responseSchema = z.object({
  id: z.number(),
  method: z.undefined().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});
const welcomeSchema = z.object({
  protocolVersion: z.string(),
  capabilities: z.object({ tools: z.unknown().optional() }),
  serverInfo: z.object({ name: z.string(), version: z.string().default("") }).optional(),
});
const toolsSchema = z.object({ tools: z.array(z.object({ name: z.string() })) });

/** Servers print logs among their messages, and send notifications and requests of their own. */
function responseIn(line: string) {
  try {
    return responseSchema.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}

export type Stand = Pick<Bench, "processes" | "workspace" | "enclosure" | "env" | "secrets" | "marker" | "signal">;

/** Starts a server as a writer's agent would, greets it, asks for its tools and ends it. */
export async function handshake(
  stand: Stand,
  server: McpServers[string],
  { folder, seconds }: { folder: string; seconds: number },
): Promise<Health> {
  const confinement = await confineCommand(stand, "check");
  const done = new AbortController();
  const outbox: object[] = [{ id: INITIALIZE, method: "initialize", params: GREETING }];
  let notify = () => {};
  async function* stdin() {
    const subscribe = (listener: () => void) => ((notify = listener), () => {});
    for await (const _ of changes(subscribe, done.signal))
      for (const message of outbox.splice(0)) yield `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
  }

  const startedAt = performance.now();
  const shown = (text: string) => clip(stand.secrets.mask(text), 200);
  const seen = { problem: null as string | null, identity: null as string | null, tools: [] as string[], output: "" };
  let durationMs: number | undefined;
  function conclude(problem: string | null = null) {
    durationMs = Math.round(performance.now() - startedAt);
    seen.problem = problem;
    done.abort();
  }
  function onLine(line: string) {
    const { id, result, error } = responseIn(line) ?? {};
    if (done.signal.aborted || id !== (seen.identity === null ? INITIALIZE : LIST_TOOLS)) return undefined;
    if (error) return conclude(`answered with an error (${shown(error.message)})`);
    if (id === LIST_TOOLS) {
      const tools = toolsSchema.safeParse(result).data?.tools;
      seen.tools = tools?.slice(0, MAX_TOOLS).map(({ name }) => shown(name)) ?? [];
      return conclude(tools ? null : "gave no list of tools");
    }
    const welcome = welcomeSchema.safeParse(result).data;
    if (!welcome) return conclude("answered, but not in MCP");
    seen.identity = shown(`${welcome.serverInfo?.name ?? ""} ${welcome.serverInfo?.version ?? ""}`.trim());
    if (!welcome.capabilities.tools) return conclude();
    outbox.push({ method: "notifications/initialized" }, { id: LIST_TOOLS, method: "tools/list", params: {} });
    return notify();
  }

  try {
    const { exitCode, timedOut, stderr } = await stand.processes.record({
      ...server,
      cwd: stand.workspace.path,
      env: stand.env,
      stdin: stdin(),
      timeoutMs: seconds * 1000,
      signal: AbortSignal.any([stand.signal, done.signal]),
      folder,
      marker: stand.marker,
      // An agent always has the network, and so has what it starts.
      confinement: confinement && { ...confinement, network: true },
      onLine,
    });
    if (!done.signal.aborted) {
      // The shell that records it names itself after a file in that folder.
      const said = stderr
        .split("\n")
        .map((line) => (line.startsWith(folder) ? line.replace(/^.*?: (line )?\d+: /, "") : line));
      seen.output = clipStart(stand.secrets.mask(said.join("\n")).trim(), 2000);
      const ended = exitCode === null ? "was killed" : `exited with ${exitCode}`;
      conclude(timedOut ? `did not answer within ${seconds} s` : exitCode === 127 ? "was not found" : ended);
    }
  } catch (error) {
    if (stand.signal.aborted || !done.signal.aborted) throw error;
  } finally {
    done.abort();
  }
  const status = seen.problem === null ? "healthy" : "degraded";
  return { ...seen, status, identity: seen.identity || null, durationMs: durationMs ?? 0 };
}
