import {
  type ClientContext,
  methods,
  type NewSessionResponse,
  PROTOCOL_VERSION,
  RequestError,
} from "@agentclientprotocol/sdk";
import type { CallRequest } from "railyard/plugin";
import { AUTH_REQUIRED, failureOfRequest, Refusal } from "./failure.ts";
import type { Options } from "./options.ts";

/** Shakes hands, and opens a new session or the one to continue. `offer` is the agent's answer, with its settings. */
export async function openSession(agent: ClientContext, request: CallRequest<Options>) {
  const hello = await agent.request(methods.agent.initialize, {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: {},
  });
  if (hello.protocolVersion !== PROTOCOL_VERSION)
    throw new Refusal(
      "error",
      `it speaks version ${hello.protocolVersion} of the protocol. Use a release that speaks version ${PROTOCOL_VERSION}.`,
    );
  const { loadSession, sessionCapabilities } = hello.agentCapabilities ?? {};
  // Resuming is loading without the replay.
  const { resume, load } = methods.agent.session;
  const reopen = sessionCapabilities?.resume ? resume : loadSession ? load : undefined;

  // No variables are named: the host records what is sent, and they may be secrets.
  const mcpServers = Object.entries(request.mcpServers).map(([name, server]) => ({ name, ...server, env: [] }));
  const place = { cwd: request.cwd, mcpServers };

  async function open(): Promise<{ sessionId: string; offer: unknown }> {
    const { sessionId } = request;
    if (sessionId === null) {
      const offer: NewSessionResponse = await agent.request(methods.agent.session.new, place);
      return { sessionId: offer.sessionId, offer };
    }
    if (!reopen) throw new Refusal("session_lost", "it cannot continue a session.");
    try {
      return { sessionId, offer: await agent.request(reopen, { ...place, sessionId }) };
    } catch (error) {
      // Agents word an unknown session in many ways, and a fresh one mends any of them.
      const failure = error instanceof RequestError ? failureOfRequest(error) : undefined;
      throw failure?.kind === "error" ? new Refusal("session_lost", failure.message) : error;
    }
  }

  // An agent may store the method as the user's choice, so it is used only when the agent has no login.
  const session = await open().catch(async (error: unknown) => {
    if (!(error instanceof RequestError) || error.code !== AUTH_REQUIRED) throw error;
    const offered = (hello.authMethods ?? []).map(({ id }) => id);
    const methodId = request.options.authMethod;
    if (methodId === undefined || !offered.includes(methodId)) {
      const choice = offered.length > 0 ? `, or set providers.acp.authMethod to one of: ${offered.join(", ")}` : "";
      throw new Refusal("login", `${error.message} (name its key in providers.acp.variables${choice})`);
    }
    await agent.request(methods.agent.authenticate, { methodId });
    return open();
  });
  return { ...session, agentName: hello.agentInfo?.name, canContinue: reopen !== undefined };
}
