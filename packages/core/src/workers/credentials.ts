import { refuse } from "../errors.ts";
import type { Caller } from "../operations/operation.ts";
import type { Ports } from "../ports.ts";
import type { Joined } from "./fitness.ts";

type Known = Pick<Ports, "store" | "host">;

export const refuseVersion = ({ host }: Known, version: string) =>
  version === host.version
    ? undefined
    : refuse(
        "version_mismatch",
        `The worker runs Railyard ${version}, and the coordinator ${host.version}. Install the coordinator's version.`,
      );

export const revoked = () =>
  refuse("unauthorized", "The worker has been removed. Give it a new token, from `railyard workers add NAME`.");

export const fenced = (what: string) =>
  refuse("attempt_fenced", `${what} is no longer this worker's, so nothing more is taken from it for that.`);

/** The worker that calls, if this process still speaks for it. Throws a refusal otherwise. */
export function callingWorker(ports: Known, { session }: { session: string }, caller: Caller): Joined {
  const worker = ports.store.read.workers.get(caller.worker ?? "");
  if (!worker) throw revoked();
  const { offer } = worker;
  if (!offer || worker.session !== session)
    throw refuse(
      "worker_replaced",
      `Another process has joined as ${worker.name}, or the coordinator no longer knows this one. Give each worker its own token, and start it again.`,
    );
  const mismatch = refuseVersion(ports, offer.version);
  if (mismatch) throw mismatch;
  return { ...worker, offer };
}

/** The run, if it is on the worker that calls. Throws a refusal otherwise. */
export function ownRun(ports: Known, input: { session: string; runId: string }, caller: Caller) {
  const { name } = callingWorker(ports, input, caller);
  const run = ports.store.read.runs.get(input.runId);
  if (run?.worker !== name) throw fenced(input.runId);
  return { run, frozen: ports.store.read.runs.frozen(run.id) };
}
