import { refuse } from "../../errors.ts";
import type { Invitation } from "../../runs/scheduler.ts";
import { count } from "../../text/clip.ts";
import type { Request } from "../requests.ts";
import { makeLink, pause } from "./link.ts";
import { makeOffer, type Terms } from "./offer.ts";
import type { WorkerPorts } from "./ports.ts";
import { makeShift } from "./shift.ts";

/** Several times as long as the coordinator holds a poll. A connection that is silent for longer is dead. */
const POLL_TIMEOUT_MS = 30_000;
const POLL_RETRY_MS = 1000;
/** How long a worker that is stopping waits for its coordinator. What it cannot report is taken up at its next start. */
const PARTING_MS = 15_000;

/**
 * Joins a coordinator and works for it until the signal aborts. It then ends its steps, keeps their work and resolves. It
 * rejects with a refusal if the coordinator will not have it.
 */
export async function runWorker(ports: WorkerPorts, terms: Terms, signal: AbortSignal) {
  const { clock, logger, disk, say } = ports;
  const [ending, severed] = [new AbortController(), new AbortController()];
  let failure: unknown;
  function fail(error: unknown) {
    failure ??= error;
    ending.abort();
  }
  const link = makeLink(ports, severed.signal, (refusal) => {
    fail(refusal);
    severed.abort(refusal);
  });
  const shift = makeShift(ports, link);
  const asked = new Map<string, { controller: AbortController; answered: Promise<unknown> }>();
  let receiving: { invitation: string; controller: AbortController; ended: Promise<void> } | undefined;

  /** A request is listed until it is answered or withdrawn, and is done once. */
  function follow(requests: readonly Request[]) {
    for (const [id, { controller, answered }] of asked) {
      if (requests.some((request) => request.id === id)) continue;
      controller.abort();
      void answered.then(() => asked.delete(id));
    }
    for (const request of requests.filter(({ id }) => !asked.has(id))) {
      const controller = new AbortController();
      const answered = shift
        .reply(request, controller.signal)
        // What was cut short by the worker's own end is asked again of its next process.
        .then((reply) => ending.signal.aborted || link.workerAnswer({ requestId: request.id, reply }))
        .catch((error: unknown) => {
          if (ending.signal.aborted) return undefined;
          const refusal = refuse(
            "runtime_scope_unavailable",
            `The worker's answer was not taken. ${String(error)}`,
          ).toJSON();
          return link.workerAnswer({ requestId: request.id, reply: { refusal } }).catch(() => {});
        });
      asked.set(request.id, { controller, answered });
    }
  }

  /** The coordinator may come back with another scheduler. */
  async function accept(host: string, invitation: Invitation | null) {
    if (receiving?.invitation === JSON.stringify(invitation)) return;
    receiving?.controller.abort();
    await receiving?.ended;
    const kind = ports.schedulers.list().find(({ id }) => id === invitation?.kind);
    if (invitation && !kind)
      return fail(
        refuse(
          "plugin_not_found",
          `The coordinator's scheduler is "${invitation.kind}". Add its plugin to this worker too, with \`railyard plugin add\`.`,
        ),
      );
    const controller = new AbortController();
    const context = invitation && { invitation, host, execute: shift.execute, signal: controller.signal };
    const ended = Promise.resolve(context && kind?.receive(context)).then(() => {}, fail);
    receiving = { invitation: JSON.stringify(invitation), controller, ended };
  }

  async function poll(seen: string) {
    const call = new AbortController();
    const abort = () => call.abort();
    const cancel = clock.after(POLL_TIMEOUT_MS, abort);
    ending.signal.addEventListener("abort", abort);
    try {
      return await link.workerPoll({ seen, freeMb: Math.floor(disk.freeBytes() / 2 ** 20) }, { signal: call.signal });
    } catch (error) {
      if (call.signal.aborted) return undefined;
      throw error;
    } finally {
      cancel();
      ending.signal.removeEventListener("abort", abort);
    }
  }

  async function listen(name: string) {
    for (let seen = { state: "", epoch: "" }; !ending.signal.aborted;)
      try {
        const news = await poll(seen.state);
        if (!news) continue;
        if (news.epoch !== seen.epoch) await shift.survey(ending.signal);
        await accept(name, news.invitation);
        follow(news.requests);
        if (news.state === seen.state) shift.rest();
        seen = news;
      } catch (error) {
        if (!ending.signal.aborted) logger.error("The coordinator could not be heard", error);
        await pause(clock, POLL_RETRY_MS, ending.signal);
      }
  }

  async function part() {
    const sever = () => severed.abort(refuse("runtime_shutting_down", "The worker has stopped."));
    const cancel = clock.after(PARTING_MS, sever);
    receiving?.controller.abort();
    await receiving?.ended;
    for (const { controller } of asked.values()) controller.abort();
    await Promise.all([
      link.workerLeave({}).catch(() => {}),
      shift.stop(),
      ...[...asked.values()].map(({ answered }) => answered),
    ]);
    cancel();
    sever();
  }

  if (signal.aborted) return;
  signal.addEventListener("abort", () => ending.abort());
  await ports.processes.outliveHelpers();
  const offer = await makeOffer(ports, terms);
  const joined = await link.workerJoin({ offer }, { signal: ending.signal }).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (!joined) return;
  const ready = offer.providers.filter((provider) => provider.ready).map(({ id }) => id);
  say(
    `Joined as ${joined.name}, with ${count(offer.slots, "slot")}. Ready here: ${ready.join(", ") || "no provider"}.`,
  );
  await listen(joined.name);
  await part();
  if (failure !== undefined) throw failure;
}
