import { type Api, isRefusal, type Operation, operations, refuse } from "@railyard/core/api";
import { type Connection, serveStreams } from "@railyard/http/mcp";
import { readServerFile, version } from "@railyard/server/home";
import { plainClient } from "../plain-client.ts";
import { projectIfAny } from "../project.ts";
import { findServer, type Installation, openServer } from "../server-process.ts";
import { credentialOf, tokenOf } from "./credential.ts";

type Method = (input: unknown, options: { signal: AbortSignal }) => unknown;

async function send(api: Api, ...[name, input, signal]: Parameters<Connection["invoke"]>) {
  const { method }: Operation = operations[name];
  try {
    return await (api[name] as Method)(input, { signal });
  } catch (error) {
    if (method === "GET" || !isRefusal(error) || error.code !== "server_unreachable") throw error;
    throw refuse(
      "server_unreachable",
      "The connection to Railyard broke. The call was not repeated, and may have been carried out: look before you make it again.",
    );
  }
}

/**
 * Serves MCP on standard input and output, and makes each call to the server with an agent's token. It holds no
 * connection: a server that has left is started again by the next call.
 */
export function bridge(installation: Installation) {
  const { home } = installation;
  let isFirst = true;
  let projectId: string | undefined;

  async function reach(): Promise<Connection> {
    if (process.env.RAILYARD_SLOT !== undefined)
      throw refuse(
        "person_required",
        "An agent in one of Railyard's own runs cannot operate it. Go on with your task.",
      );
    // A bridge may outlast an upgrade, and must not replace the newer server then.
    const owner = (isFirst ? undefined : await findServer(home))?.api ?? (await openServer(installation));
    isFirst = false;
    const token = await tokenOf(owner, home);
    if (!token)
      throw refuse(
        "unauthorized",
        "The user has revoked this access. They can give it back with `railyard mcp rotate`.",
      );
    projectId ??= await projectIfAny(owner, undefined);
    const { secret } = await credentialOf(owner, home);
    const url = readServerFile(home)?.url;
    if (!url) throw refuse("server_unreachable", "The server is just stopping. Make the call again.");
    const api = plainClient(url, secret);
    return {
      caller: { tiers: token.tiers, agent: { name: token.name } },
      projectId,
      invoke: (...call) => send(api, ...call),
    };
  }

  // Calls that come together share one start.
  let reaching: Promise<Connection> | undefined;
  serveStreams(process.stdin, process.stdout, {
    version,
    inMission: false,
    connect: () => (reaching ??= reach().finally(() => (reaching = undefined))),
  });
}
