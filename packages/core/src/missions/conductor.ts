import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import { isRefusal, messageOf } from "../errors.ts";
import { promised } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { SteeringMessage } from "../providers/provider.ts";
import { makeJobs } from "../system/jobs.ts";
import { paragraphs } from "../text/markdown.ts";
import { presentMessage } from "./history.ts";
import type { EntryOf, Mission, Shell } from "./mission.ts";
import { entriesIn, isOfKind, post, saveMission } from "./record.ts";
import { missionToTell, postStop } from "./stops.ts";
import { beginTurn, endTurn } from "./turn-record.ts";
import { type Reply, takeTurn } from "./turn.ts";

type Turn = EntryOf<"turn">;

interface Working {
  turnId: string;
  /** A message was sent while it was being stopped. */
  isFollowed?: boolean;
  listener?: (message: SteeringMessage) => void;
}

const INTERRUPTED =
  "The server stopped during this turn. It is not repeated by itself: look at what it did, and say how to go on.";

/** Gives each mission one turn at a time. A turn belongs to the server, and goes on when its caller leaves. */
export function makeConductor(ports: Ports) {
  const { store, transcripts, clock, background, logger } = ports;
  const working = new Map<string, Working>();
  const jobs = makeJobs(background);
  /** In memory only, because the variables hold secrets. */
  const shells = new Map<string, Shell>();
  let unsubscribe = () => {};

  /** Of a turn that ended early, what it had said until then. */
  async function close(mission: Mission, turn: Turn, reply?: Reply) {
    const said = reply
      ? []
      : (await transcripts.readBack(turn.id, { type: "text", limit: 20 }, new AbortController().signal)).entries;
    const text = reply?.text ?? paragraphs(...said.map((entry) => entry.text));
    store.write((tx) => endTurn(tx, mission, { ...turn, text }, reply ?? {}, clock.now()));
  }

  function endingOf(exit: Exit.Exit<Reply, unknown>, wasStopped: boolean): Pick<Turn, "state" | "problem"> {
    if (Exit.isSuccess(exit))
      return { state: exit.value.problem ? "failed" : "completed", problem: exit.value.problem ?? null };
    if (wasStopped) return { state: "stopped", problem: null };
    if (Cause.hasInterrupts(exit.cause)) return { state: "interrupted", problem: INTERRUPTED };
    const error = Cause.squash(exit.cause);
    if (isRefusal(error)) return { state: "failed", problem: error.message };
    logger.error("A mission's turn broke", error);
    return { state: "failed", problem: `The turn broke: ${messageOf(error)}. The server's log has the details.` };
  }

  /** Queued messages go only on a person's word or after a turn that went well, so a failure is never paid for twice. */
  function attend(missionId: string, takesMessages: boolean) {
    if (working.has(missionId) || background.isStopped()) return;
    const begun = store.write((tx) => beginTurn(tx, ports, missionId, takesMessages));
    if (!begun) return;
    const { mission, messages, stops } = begun;
    let { turn } = begun;
    const own: Working = { turnId: turn.id };
    working.set(missionId, own);

    const taking = takeTurn(ports, {
      mission,
      messages,
      stops,
      turnId: turn.id,
      shell: shells.get(missionId) ?? {},
      onCall: (callId) =>
        void (turn = store.write((tx) => post(tx, { ...turn, callIds: [...turn.callIds, callId] }, clock.now()))),
      onToolUse: () => void (turn = { ...turn, toolUses: turn.toolUses + 1 }),
      onRead: (id) =>
        store.write((tx) => {
          const message = entriesIn(tx, missionId, "message", "sent").find((one) => one.id === id);
          if (message) post(tx, { ...message, state: "read" }, clock.now());
        }),
      onMessage(listener) {
        own.listener = listener;
        store.write((tx) => saveMission(tx, tx.missions.get(missionId) ?? mission, clock.now()));
      },
    });
    jobs.begin(turn.id, async (signal, stopped) => {
      try {
        const exit = await Effect.runPromiseExit(taking, { signal });
        turn = { ...turn, ...endingOf(exit, stopped.aborted) };
        own.listener = undefined;
        await close(mission, turn, Exit.isSuccess(exit) ? exit.value : undefined);
      } finally {
        working.delete(missionId);
      }
      const isFresh = ({ at }: { at: string }) => at >= turn.at;
      const queued = entriesIn(store.read, missionId, "message", "queued");
      attend(missionId, own.isFollowed || (turn.state === "completed" && (!turn.isBriefing || queued.some(isFresh))));
    });
  }

  /** The stops of one delivery share a briefing. */
  function tell(deliveryId: string) {
    const runs = store.read.runs.ofDelivery(deliveryId).filter((run) => missionToTell(store.read, run) !== undefined);
    if (runs.length === 0) return;
    async function postAll() {
      let missionId: string | undefined;
      for (const run of runs) missionId = (await postStop(ports, run)) ?? missionId;
      if (missionId !== undefined) attend(missionId, false);
    }
    background.leave(`Telling a mission of ${deliveryId}`, promised(postAll));
  }

  return {
    working(missionId: string) {
      const own = working.get(missionId);
      return own ? { turnId: own.turnId, steers: own.listener !== undefined } : null;
    },

    /** With `live`, the queued messages go to a turn that is under way and takes them. */
    send(mission: Mission, live: boolean, shell: Shell) {
      if (shell.env ?? shell.sandbox) shells.set(mission.id, shell);
      const own = working.get(mission.id);
      if (own && jobs.isStopping(own.turnId)) own.isFollowed = true;
      const listener = own?.listener;
      if (!live || !listener || own.isFollowed) return attend(mission.id, true);
      const messages = store.write((tx) =>
        entriesIn(tx, mission.id, "message", "queued").map((one) =>
          post(tx, { ...one, state: "sent", live: true }, clock.now()),
        ),
      );
      for (const message of messages) listener({ id: message.id, text: presentMessage(store.read, mission, message) });
    },

    forget: (missionId: string) => void shells.delete(missionId),

    stopTurn: (missionId: string) => jobs.stop(working.get(missionId)?.turnId ?? ""),

    async start() {
      for (const turn of store.read.missionEntries.inState("running").filter(isOfKind("turn"))) {
        const mission = store.read.missions.get(turn.missionId);
        if (mission) await close(mission, { ...turn, state: "interrupted", problem: INTERRUPTED });
      }
      unsubscribe = store.onEvents((events) => {
        const rested = events.filter(
          ({ type, data }) => type === "run.updated" && data.status !== "queued" && data.status !== "running",
        );
        new Set(rested.flatMap(({ runId }) => store.read.runs.get(runId ?? "")?.deliveryId ?? [])).forEach(tell);
      });
      for (const { id } of store.read.projects.all())
        for (const delivery of store.read.deliveries.undecided(id)) tell(delivery.id);
      for (const { missionId } of store.read.missionEntries.inState("due")) attend(missionId, false);
    },

    stop: () => unsubscribe(),
  };
}

export type Conductor = ReturnType<typeof makeConductor>;
