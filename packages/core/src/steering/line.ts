import type { CallContext, ProviderEvent, SteeringMessage } from "../providers/provider.ts";
import type { Admitted, Reporter } from "../runs/job.ts";
import type { Halt } from "../runs/problem.ts";
import { finishing } from "./finish.ts";
import type { Steering } from "./message.ts";
import { liveWords } from "./wording.ts";

/** Connects people to one running call: it passes their messages on, notes which were read, and ends the call if asked. */
export function steeringLine(
  report: Reporter,
  { callId, request }: Pick<Admitted, "callId" | "request">,
  reportsUsage: boolean,
  end: (reason: Halt) => void,
) {
  const closing = new AbortController();
  const offered = new Map<string, SteeringMessage>();
  const listeners: ((message: SteeringMessage) => void)[] = [];
  const heard = new Set<string>();
  /** The texts of those that nobody had read when this call learned of them. */
  const unread = new Map<string, string>();

  function follow({ messages, finish }: Steering) {
    if (finish) end(finishing());
    for (const message of messages) {
      if (!message.read) unread.set(message.id, message.text);
      if (finish || request.messages.includes(message.id) || offered.has(message.id)) continue;
      const offer = { id: message.id, text: liveWords(message) };
      offered.set(message.id, offer);
      for (const listener of listeners) listener(offer);
    }
  }

  function hear(ids: readonly string[], live: boolean) {
    const fresh = ids.filter((id) => !heard.has(id) && unread.has(id));
    for (const id of ids) heard.add(id);
    if (fresh.length === 0) return;
    for (const id of fresh) report.log({ type: "notice", text: `The ${request.role} has read: ${unread.get(id)}` });
    // `settle` reports them again, and is waited for.
    report.messagesRead(callId, fresh, live).catch(() => {});
  }

  async function watch() {
    for await (const steering of report.watchSteering(closing.signal)) follow(steering);
  }

  return {
    async open() {
      follow(await report.steering());
      // What does not arrive live is still unread when the turn ends, and gets a further one.
      watch().catch(() => {});
    },

    onMessage(listener: Parameters<NonNullable<CallContext["onMessage"]>>[0]) {
      listeners.push(listener);
      for (const offer of offered.values()) listener(offer);
    },

    /** A program that reports usage may also print text of its own, such as a refusal, before any model has been asked. */
    see(event: ProviderEvent) {
      if (event.type === "read" && offered.has(event.messageId)) hear([event.messageId], true);
      if (event.type === "usage" || event.type === "tool_use" || (event.type === "text" && !reportsUsage))
        hear(request.messages, false);
    },

    /** Gives the messages that the call is known to have had, once all of them are stored as read. */
    async settle(answered: boolean) {
      if (answered) hear(request.messages, false);
      for (const live of [false, true]) {
        const ids = [...heard].filter((id) => offered.has(id) === live && unread.has(id));
        if (ids.length > 0) await report.messagesRead(callId, ids, live);
      }
      return [...heard];
    },

    close: () => closing.abort(),
  };
}
