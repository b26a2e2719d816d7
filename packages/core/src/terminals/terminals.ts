import { isTerminal } from "../delivery/delivery.ts";
import { saveDelivery } from "../delivery/record.ts";
import { refuse } from "../errors.ts";
import { changes } from "../events/changes.ts";
import { event } from "../events/event.ts";
import { deliveriesOf } from "../joint/shares.ts";
import type { Store } from "../storage/store.ts";
import type { Clock, Ids, Logger } from "../system/host.ts";
import type { Terminal } from "./operations.ts";
import type { Pty, PtyRequest, Ptys } from "./pty.ts";
import { makeScrollback } from "./scrollback.ts";

const MAX_IN_PROJECT = 10;
const MAX_IN_ALL = 20;
const PIECE_CHARACTERS = 32_768;

interface Launch {
  about: Pick<Terminal, "projectId" | "runId" | "isTakeover" | "program" | "place">;
  request: Omit<PtyRequest, "id" | "onOutput">;
  afterwards?: () => void;
}

interface Open {
  view: Terminal;
  pty: Pty;
  scrollback: ReturnType<typeof makeScrollback>;
  readers: Set<() => void>;
  ended: Promise<void>;
}

interface Needs {
  ptys: Ptys;
  store: Store;
  clock: Clock;
  ids: Ids;
  logger: Logger;
}

/** The terminals of this process. One whose program has exited stays, with its output, until it is closed. */
export function makeTerminals({ ptys, store, clock, ids, logger }: Needs) {
  const all = new Map<string, Open>();
  let stopped = false;

  const list = () => [...all.values()].map(({ view }) => view);
  const running = () => list().filter(({ state }) => state === "running");
  const find = (id: string) =>
    all.get(id) ??
    refuse(
      "terminal_not_found",
      `There is no terminal ${id}. It was closed, or the server has restarted. Open another.`,
    );

  /** A terminal must not depend on a write: a full disk is a reason to open one. */
  function announce({ id, projectId, runId, state }: Terminal) {
    try {
      store.write((tx) => {
        tx.events.append(event("terminal.updated", clock.now(), { projectId }, { terminalId: id }));
        // Tidying may have had to leave the worktree.
        const run = state === "exited" && runId !== null ? tx.runs.get(runId) : undefined;
        for (const delivery of run?.worktree ? deliveriesOf(tx, run) : [])
          if (isTerminal(delivery.decision) || delivery.pullRequest)
            saveDelivery(tx, { ...delivery, untidy: true }, clock.now());
      });
    } catch (error) {
      logger.error(`A change of ${id} could not be announced`, error);
    }
  }

  function refuseAnother(projectId: string) {
    if (stopped) return refuse("runtime_shutting_down", "Railyard is shutting down. Try again in a moment.");
    const isFull = running().filter((one) => one.projectId === projectId).length >= MAX_IN_PROJECT;
    return isFull || running().length >= MAX_IN_ALL
      ? refuse(
          "too_many_terminals",
          `${isFull ? `A project can have ${MAX_IN_PROJECT}` : `The server can have ${MAX_IN_ALL}`} terminals. Close one first.`,
        )
      : undefined;
  }

  function open({ about, request, afterwards }: Launch) {
    const refusal = refuseAnother(about.projectId);
    if (refusal) return refusal;
    const exited = list().filter(({ state }) => state === "exited");
    for (const { id } of exited.slice(0, -MAX_IN_PROJECT)) all.delete(id);

    const id = ids.next("term");
    const [scrollback, readers] = [makeScrollback(), new Set<() => void>()];
    const notify = () => readers.forEach((reader) => reader());
    function onOutput(text: string) {
      scrollback.append(text);
      notify();
    }
    const pty = ptys.open({ ...request, id, onOutput });
    const ended = pty.exited
      .then((exitCode) => {
        terminal.view = { ...terminal.view, state: "exited", exitCode };
        notify();
        announce(terminal.view);
        afterwards?.();
      })
      .catch((error: unknown) => logger.error(`Clearing up after ${id} failed`, error));
    const view: Terminal = {
      id,
      ...about,
      folder: request.cwd,
      state: "running",
      exitCode: null,
      openedAt: clock.now(),
    };
    const terminal: Open = { view, pty, scrollback, readers, ended };
    all.set(id, terminal);
    announce(view);
    return view;
  }

  /** Readers pull, so a slow one costs no memory: it misses what has left the scrollback. */
  async function* follow(terminal: Open, after: number, signal: AbortSignal) {
    function subscribe(notify: () => void) {
      terminal.readers.add(notify);
      return () => void terminal.readers.delete(notify);
    }
    let position = after;
    for await (const _ of changes(subscribe, signal)) {
      for (let piece; !signal.aborted && (piece = terminal.scrollback.read(position, PIECE_CHARACTERS));) {
        position = piece.id;
        yield piece;
      }
      if (terminal.view.state === "exited") return;
    }
  }

  async function closeWhere(isMeant: (terminal: Terminal) => boolean) {
    const meant = [...all.values()].filter(({ view }) => isMeant(view));
    for (const { pty } of meant) pty.end();
    for (const terminal of meant) {
      await terminal.ended;
      if (all.delete(terminal.view.id)) announce(terminal.view);
    }
  }

  return {
    list,
    running,
    find,
    refuseAnother,
    open,
    follow,
    closeWhere,

    isOpenIn: (runId: string) => running().some((one) => one.runId === runId),
    stop() {
      stopped = true;
      return closeWhere(() => true);
    },
  };
}

export type Terminals = ReturnType<typeof makeTerminals>;
