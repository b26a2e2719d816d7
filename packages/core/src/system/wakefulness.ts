import type { Ports } from "../ports.ts";
import type { Run } from "../runs/run.ts";
import { globalSettings } from "../settings/resolve.ts";

/** A night's queue should outlast a quota window, but a weekly limit is no reason to stay up. */
const WORTH_WAITING_MS = 6 * 3_600_000;

export const goesOnSoon = ({ resumeAt }: Pick<Run, "resumeAt">, now: string) =>
  resumeAt !== null && Date.parse(resumeAt) < Date.parse(now) + WORTH_WAITING_MS;

/** Keeps the machine from sleeping while work is under way. */
export function makeWakefulness(
  { store, clock, power }: Pick<Ports, "store" | "clock" | "power">,
  hasOtherWork: () => boolean,
) {
  let release: (() => void) | undefined;
  let unsubscribe = () => {};

  function update() {
    const busy =
      store.read.runs.countRunning() > 0 ||
      store.read.runs.notRunning().some((run) => run.status !== "waiting" || goesOnSoon(run, clock.now())) ||
      store.read.deliveries.owed().some(({ lease }) => lease) ||
      hasOtherWork();
    if (busy && globalSettings(store.read).keepAwake) release ??= power.hold();
    else letGo();
  }

  function letGo() {
    release?.();
    release = undefined;
  }

  return {
    start() {
      unsubscribe = store.onEvents((events) => events.some(({ type }) => type.endsWith(".updated")) && update());
      update();
    },
    stop() {
      unsubscribe();
      letGo();
    },
  };
}
