import { client, type ClientContext, methods } from "@agentclientprotocol/sdk";
import type { CallContext, CallRequest, CallResult } from "railyard/plugin";
import { failureOf, failureOfStop } from "./failure.ts";
import type { Options } from "./options.ts";
import { answer, isAllowed } from "./permission.ts";
import { startAgent } from "./program.ts";
import { openSession } from "./session.ts";
import { configure } from "./settings.ts";
import { spendIn } from "./spend.ts";
import { updateReader } from "./updates.ts";

/** One turn, in a process of its own. */
export async function call(request: CallRequest<Options>, context: CallContext): Promise<CallResult> {
  const { emit, signal } = context;
  const updates = updateReader(emit);

  const app = client({ name: "railyard" }).onRequest(
    methods.client.session.requestPermission,
    ({ params: { toolCall, options } }) => {
      if (signal.aborted) return { outcome: { outcome: "cancelled" } };
      const allowed = isAllowed(request, toolCall.kind ?? updates.kindOf(toolCall.toolCallId), toolCall.title ?? "");
      if (!allowed) emit({ type: "notice", text: `Denied to a reader: ${toolCall.title ?? toolCall.toolCallId}` });
      return { outcome: answer(options, allowed) };
    },
  );

  async function turn(agent: ClientContext): Promise<Omit<CallResult, "text">> {
    const session = await openSession(agent, request);
    const { sessionId } = session;
    if (session.canContinue) emit({ type: "session", sessionId });
    const model = await configure(agent, session, request, context);

    const cancel = () => void agent.notify(methods.agent.session.cancel, { sessionId }).catch(() => {});
    signal.throwIfAborted();
    signal.addEventListener("abort", cancel);
    updates.begin(sessionId);
    const response = await agent
      .request(methods.agent.session.prompt, { sessionId, prompt: [{ type: "text", text: request.prompt }] })
      .finally(() => signal.removeEventListener("abort", cancel));
    const failure = failureOfStop(response.stopReason);
    return { ...spendIn(response, { agentName: session.agentName, model }), ...(failure && { failure }) };
  }

  const program = startAgent(request, context, updates.read);
  const [outcome] = await Promise.allSettled([app.connectWith(program.stream, turn)]);
  const text = updates.finish();
  if (outcome.status === "rejected") return { text, failure: failureOf(outcome.reason, await program.stop()) };
  // The turn is over and paid for, so an abort from here on takes nothing from its result.
  await program.stop().catch(() => {});
  return { text, ...outcome.value };
}
