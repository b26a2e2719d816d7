import type { AutopilotView, SpecStanding } from "@railyard/core/api";
import { GitMerge, Hand, Lock } from "lucide";
import { Badge } from "../kit/badge.tsx";
import type { Look } from "../kit/icon.tsx";
import { runLooks } from "../kit/looks.tsx";
import { t } from "../text/index.ts";

export const standingLooks: Record<SpecStanding, Look> = {
  merged: { icon: GitMerge, tone: "special" },
  waiting: { icon: Hand, tone: "warn" },
  failed: runLooks.failed,
  blocked: { icon: Lock, tone: "plain" },
  running: runLooks.running,
  landing: { icon: GitMerge, tone: "accent" },
  queued: runLooks.queued,
  cancelled: runLooks.cancelled,
};

export const statusLooks: Record<AutopilotView["status"], Look> = {
  running: runLooks.running,
  waiting: standingLooks.waiting,
  paused: runLooks.waiting,
  done: runLooks.succeeded,
  cancelled: runLooks.cancelled,
};

export const StatusBadge = (props: { status: AutopilotView["status"] }) => (
  <Badge {...statusLooks[props.status]}>{t.autopilot.status[props.status]}</Badge>
);

export function progressOf({ specs }: AutopilotView) {
  const own = specs.filter(({ inScope }) => inScope);
  const merged = own.filter(({ standing }) => standing === "merged").length;
  return { share: merged / Math.max(1, own.length), words: t.autopilot.progress(merged, own.length) };
}
