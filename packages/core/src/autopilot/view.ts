import type { NewEvent } from "../events/event.ts";
import type { Ports } from "../ports.ts";
import { totalCost } from "../pricing/cost.ts";
import type { Reader } from "../storage/store.ts";
import { clip, listSome } from "../text/clip.ts";
import { type Autopilot, entryOf, isOpen } from "./autopilot.ts";
import { plan } from "./plan.ts";
import { roomIn, variablesOf } from "./record.ts";
import { survey } from "./survey.ts";
import type { AutopilotView, GraphNode } from "./view-schema.ts";

const MAX_MESSAGE_CHARACTERS = 2000;

type ViewPorts = Pick<Ports, "store" | "clock" | "vault" | "host">;
type Intent = Parameters<typeof plan>[0] & Pick<Autopilot, "projectId" | "specIds">;

export const bearsOnPlan = ({ type }: NewEvent) => /^(autopilot|spec|run|delivery|rail|settings)\.updated$/.test(type);

export function planNow(reader: Reader, intent: Intent, now: string) {
  const sights = survey(reader, intent, now);
  return { sights, ...plan(intent, sights, { now, room: roomIn(reader, intent.projectId) }) };
}

/** Those of the deliveries that it launched or took over, until another took them over in turn. */
function callsBySpec(reader: Reader, autopilot: Autopilot) {
  const until = reader.autopilots.after(autopilot.id)?.createdAt;
  return (specId: number) =>
    entryOf(autopilot, specId)
      .rootIds.flatMap((rootId) => reader.deliveries.lineage(rootId))
      .flatMap(({ id }) => reader.runs.ofDelivery(id))
      .flatMap(({ id }) => reader.calls.of(id))
      .filter(({ startedAt }) => startedAt >= autopilot.createdAt && (until === undefined || startedAt < until));
}

export const nodesOf = (
  { sights, verdicts }: ReturnType<typeof planNow>,
  costOf: (specId: number) => GraphNode["cost"],
): GraphNode[] =>
  sights.map(({ id, title, needs, inScope, work }) => {
    const { standing = "queued", message = null, next = null } = verdicts.get(id) ?? {};
    return {
      id,
      title,
      needs,
      inScope,
      standing,
      message: message && clip(message, MAX_MESSAGE_CHARACTERS),
      next,
      runId: work?.runId ?? null,
      deliveryId: work?.deliveryId ?? null,
      prUrl: work?.prUrl ?? null,
      stackedOn: work?.restsOn[0] ?? null,
      cost: costOf(id),
    };
  });

function statusOf(ports: ViewPorts, autopilot: Autopilot, planned: ReturnType<typeof planNow>) {
  const { state, note } = autopilot;
  const resume = "`railyard autopilot resume`";
  const missingVariables = isOpen(autopilot) ? variablesOf(ports, autopilot).missing : [];
  const said = (status: AutopilotView["status"], message: string | null = null, next: string | null = null) => ({
    status,
    message,
    next,
    missingVariables,
  });
  if (state === "done" || state === "cancelled") return said(state, note);
  // The pilot is about to record that.
  if (planned.state !== state) return said("running");
  if (missingVariables.length > 0)
    return said(
      "paused",
      `It was started with ${listSome(missingVariables)}, which did not outlast a restart.`,
      `Run ${resume} from a shell that has that.`,
    );
  if (state === "paused") return said("paused", note, `To go on, run ${resume}.`);
  return planned.isBusy
    ? said("running")
    : said(
        "waiting",
        "Nothing more can go on without you.",
        "Deal with what waits or has failed. It then goes on by itself.",
      );
}

export const summaryOf = ({ id, projectId, label, createdAt, endedAt }: Autopilot) => ({
  autopilotId: id,
  projectId,
  label,
  createdAt,
  endedAt,
});

export function viewAutopilot(ports: ViewPorts, autopilot: Autopilot): AutopilotView {
  const { read } = ports.store;
  const { accept, stack, pauseAfterEach, bases, variables } = autopilot;
  const planned = planNow(read, autopilot, ports.clock.now());
  const callsOf = callsBySpec(read, autopilot);
  const calls = new Map(planned.sights.map(({ id }) => [id, callsOf(id)]));
  return {
    ...summaryOf(autopilot),
    ...statusOf(ports, autopilot, planned),
    accept,
    stack,
    pauseAfterEach,
    baseBranch: Object.values(bases)[0]?.branch ?? "",
    variables,
    cost: totalCost([...calls.values()].flat()),
    specs: nodesOf(planned, (id) => totalCost(calls.get(id) ?? [])),
  };
}

export const isRunning = (ports: ViewPorts, autopilot: Autopilot) =>
  statusOf(ports, autopilot, planNow(ports.store.read, autopilot, ports.clock.now())).status === "running";

/** Whether any has something to do, also between its runs, such as while a pull request's checks run. */
export const isAnyRunning = (ports: ViewPorts) =>
  ports.store.read.autopilots.open().some((one) => isRunning(ports, one));
