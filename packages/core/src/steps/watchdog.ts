import { latestSnapshot, triesOf } from "../runs/attempt.ts";
import { Halt, halt } from "../runs/problem.ts";
import { afterAwake, stopwatch } from "../system/awake-timer.ts";
import type { StepContext } from "./context.ts";

/** How many times in one period of silence the watchdog listens. */
const LOOKS = 10;
/** For a provider to return once its call has been ended. Its programs are gone well before that. */
const GRACE_MS = 10_000;

/** Ends a call that takes too long, or whose agent neither prints nor changes a file. Time asleep does not count. */
export function watchdog(
  { job, clock, workspace, signal }: StepContext,
  role: string,
  leftMs: number | null,
  onTimeUsed: () => void,
) {
  const { agentSilenceMinutes } = job.frozen.settings;
  const agentTimeoutMinutes = Number(job.step.config.timeoutMinutes ?? job.frozen.settings.agentTimeoutMinutes);
  const controller = new AbortController();
  let cancelGrace = () => {};
  const givenUp = new Promise<never>((_resolve, reject) =>
    controller.signal.addEventListener(
      "abort",
      () => (cancelGrace = clock.after(GRACE_MS, () => reject(controller.signal.reason))),
    ),
  );
  const passOn = () => controller.abort(signal.reason);
  if (signal.aborted) passOn();
  signal.addEventListener("abort", passOn);

  const remedy = "Check in the log that the agent is getting somewhere";
  const late = `The ${role} did not finish within ${agentTimeoutMinutes} minutes. Its work so far is kept.`;
  const cancelLimit = afterAwake(clock, agentTimeoutMinutes * 60_000, () =>
    controller.abort(halt("agent_timeout", late, remedy)),
  );

  const watch = stopwatch(clock);
  let atLeastMs = 0;
  const cancelAllowance =
    leftMs === null
      ? () => {}
      : afterAwake(clock, leftMs, () => {
          atLeastMs = leftMs;
          onTimeUsed();
        });

  function silent() {
    const message = `The ${role} printed nothing and changed nothing for ${agentSilenceMinutes} minutes. Its work so far is kept.`;
    // Most often its connection has died, as after a sleep, and a second try mends that.
    const again = triesOf(job.history, job.step.id).some(({ result }) => result?.problem?.code === "agent_silent");
    return new Halt({ code: "agent_silent", message, remedy }, { kind: again ? "stop" : "retry" });
  }

  let stopped = false;
  let quietLooks = 0;
  let tree = latestSnapshot(job.history)?.tree;
  let cancelLook = () => {};
  async function look() {
    if (++quietLooks >= LOOKS) {
      const before = tree;
      tree = (await workspace.inspect().catch(() => undefined))?.tree;
      if (tree !== before) quietLooks = 0;
      if (quietLooks >= LOOKS) return controller.abort(silent());
    }
    if (!stopped) listen();
  }
  const listen = () => void (cancelLook = afterAwake(clock, (agentSilenceMinutes * 60_000) / LOOKS, () => void look()));
  listen();

  const ending: AbortSignal = controller.signal;
  return {
    signal: ending,
    /** Rejects if the provider does not heed the signal. */
    givenUp,
    feed: () => void (quietLooks = -1),
    activeMs: () => Math.max(atLeastMs, watch.read()),
    end: (reason: Halt) => controller.abort(reason),
    stop() {
      stopped = true;
      cancelGrace();
      cancelLimit();
      cancelAllowance();
      watch.stop();
      cancelLook();
      signal.removeEventListener("abort", passOn);
    },
  };
}
