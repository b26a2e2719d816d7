import type { CallContext, CallRequest, CallResult, SteeringMessage } from "railyard/plugin";
import { complete } from "./complete.ts";
import { Failure } from "./failure.ts";
import type { Message } from "./messages.ts";
import { meter } from "./meter.ts";
import type { Options } from "./options.ts";
import { type Server, serverOf } from "./server.ts";
import { openSession } from "./session.ts";
import { sendable, toolbox } from "./tools/toolbox.ts";
import { roomFor, sizeOf, trim } from "./trim.ts";

const DEFAULT_CONTEXT_TOKENS = 32_768;

const instructions = ({ cwd, access }: CallRequest<Options>) =>
  [
    `You are a coding agent, working unattended in the git worktree ${cwd}. Paths are relative to it.`,
    access === "read" ? "You may read files, but not change them." : "Make your changes with the tools.",
    "Older tool results may be dropped to save room: read a file again if you need it.",
    "When you have finished, answer without calling a tool.",
  ].join(" ");

async function onlyModel(server: Server, signal: AbortSignal) {
  const models = await server.models(signal);
  if (models.length === 1 && models[0]) return models[0];
  throw new Failure("error", `no model was chosen. Pass --model. The server offers: ${models.join(", ") || "none"}`);
}

/** Asks the model and runs its tools until it answers without one. */
async function converse(request: CallRequest<Options>, context: CallContext, spent: ReturnType<typeof meter>) {
  const { emit, signal } = context;
  const server = serverOf(request.options, request.env);
  const model = request.model ?? (await onlyModel(server, signal));
  const tools = toolbox(request, context);
  const system = { role: "system", content: instructions(request) };
  const prompt: Message = { role: "user", content: request.prompt };
  const session = await openSession(request.runFolder, request.sessionId);
  await session.add(prompt);
  emit({ type: "session", sessionId: session.id });
  let room = roomFor(request.options.contextTokens ?? DEFAULT_CONTEXT_TOKENS, sizeOf([system, tools.offered]), prompt);

  const waiting: SteeringMessage[] = [];
  context.onMessage?.((message) => waiting.push(message));
  const asides: Message[] = [];

  /** Some servers refuse a user's message that follows anything but a reply. */
  async function passOn(said: readonly SteeringMessage[]) {
    const aside: Message = { role: "user", content: said.map(({ text }) => text).join("\n\n") };
    asides.push(aside);
    await session.add({ role: "assistant", content: "I will read your message before I go on." });
    await session.add(aside);
  }

  function makeRoom() {
    const before = sizeOf(session.messages);
    session.messages = trim(session.messages, room, asides);
    const trimmed = sizeOf(session.messages) < before;
    if (trimmed) emit({ type: "notice", text: "Dropped part of the conversation to fit the context." });
    return trimmed;
  }

  async function ask() {
    signal.throwIfAborted();
    const body = { model, messages: [system, ...session.messages], tools: tools.offered };
    const completion = await complete(server, body, context);
    spent.count(completion, model);
    return completion;
  }

  for (let turn = 0; turn < request.maxTurns; turn++) {
    const said = waiting.splice(0);
    if (said.length > 0) await passOn(said);
    makeRoom();
    let completion = await ask();
    if (completion.failure?.kind === "context_overflow") {
      room = (sizeOf(session.messages) + sizeOf([prompt])) / 2;
      if (makeRoom()) completion = await ask();
    }
    const { text, calls, failure } = completion;
    if (failure) throw new Failure(failure.kind, server.withoutKey(failure.message), failure.resetsAt);
    for (const { id } of said) emit({ type: "read", messageId: id });
    if (text.trim()) emit({ type: "text", text });
    await session.add({
      role: "assistant",
      content: text,
      ...(calls.length > 0 && { tool_calls: calls.map(sendable) }),
    });
    if (calls.length === 0) return text;
    for (const one of calls) await session.add({ role: "tool", tool_call_id: one.id, content: await tools.run(one) });
  }
  throw new Failure("turns", `it had not finished after ${request.maxTurns} requests, the limit in maxTurns`);
}

export async function call(request: CallRequest<Options>, context: CallContext): Promise<CallResult> {
  const spent = meter(context.emit);
  try {
    const text = await converse(request, context, spent);
    return { text, ...spent.total() };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const { kind, message, resetsAt } = error;
    return { text: "", ...spent.total(), failure: { kind, message, ...(resetsAt && { resetsAt }) } };
  }
}
