import type { Decision, RunView, Spec, StepView } from "@railyard/core/api";
import {
  ChevronsUp,
  ChevronDown,
  ChevronUp,
  Circle,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleMinus,
  CirclePause,
  CircleSlash,
  CircleX,
  Clock,
  Contrast,
  Equal,
  Eye,
  GitMerge,
  GitPullRequest,
  GitPullRequestClosed,
  GitPullRequestDraft,
  Hand,
  History,
  LoaderCircle,
  ShieldAlert,
} from "lucide";
import { t } from "../text/index.ts";
import { Badge } from "./badge.tsx";
import { Icon, type Look } from "./icon.tsx";

const BUSY: Look = { icon: LoaderCircle, tone: "accent", spin: true };
const GOOD: Look = { icon: CircleCheck, tone: "good" };
const BAD: Look = { icon: CircleX, tone: "bad" };
const WAITING: Look = { icon: CirclePause, tone: "warn" };
const DROPPED: Look = { icon: CircleSlash, tone: "plain" };

export const passLook = (passed: boolean) => (passed ? GOOD : BAD);

export const stepLooks: Record<StepView["status"], Look> = { running: BUSY, ok: GOOD, failed: BAD, waiting: WAITING };

export const runLooks: Record<RunView["status"], Look> = {
  queued: { icon: Clock, tone: "plain" },
  running: BUSY,
  waiting: WAITING,
  succeeded: GOOD,
  failed: BAD,
  cancelled: DROPPED,
};

const decisionLooks: Record<Decision, Look> = {
  building: BUSY,
  on_review: { icon: Eye, tone: "accent" },
  no_changes: { icon: CircleMinus, tone: "warn" },
  pr_draft: { icon: GitPullRequestDraft, tone: "accent" },
  pr_ready: { icon: GitPullRequest, tone: "good" },
  pr_closed: { icon: GitPullRequestClosed, tone: "bad" },
  pr_failed: BAD,
  implementation_failed: BAD,
  completed: { icon: CircleCheck, tone: "special" },
  merged: { icon: GitMerge, tone: "special" },
  discarded: DROPPED,
  superseded: { icon: History, tone: "plain" },
};

const specLooks: Record<Spec["status"], Look> = {
  draft: { icon: CircleDashed, tone: "plain" },
  todo: { icon: Circle, tone: "plain" },
  in_progress: { icon: Contrast, tone: "warn" },
  on_review: { icon: CircleDot, tone: "accent" },
  done: { icon: CircleCheck, tone: "special" },
  cancelled: DROPPED,
};

const priorityLooks: Record<Spec["priority"], Look> = {
  critical: { icon: ChevronsUp, tone: "bad" },
  high: { icon: ChevronUp, tone: "warn" },
  medium: { icon: Equal, tone: "plain" },
  low: { icon: ChevronDown, tone: "plain" },
};

type Standing = Pick<RunView, "status" | "reason" | "commit" | "verifiedTree"> & Partial<Pick<RunView, "takenOverAt">>;

const isUnverified = ({ status, commit, verifiedTree }: Standing) =>
  status === "succeeded" && commit !== null && verifiedTree === null;

export const runLook = (run: Standing): Look =>
  run.takenOverAt
    ? { icon: Hand, tone: "special" }
    : isUnverified(run)
      ? { icon: ShieldAlert, tone: "warn" }
      : runLooks[run.status];

export function runWords(run: Standing) {
  if (run.takenOverAt) return t.takeover.taken;
  if (isUnverified(run)) return t.status.unverified;
  return (run.status === "waiting" && t.status.waitsFor[run.reason ?? ""]) || t.status.run[run.status];
}

export const RunBadge = (props: { run: Standing }) => <Badge {...runLook(props.run)}>{runWords(props.run)}</Badge>;

export const DecisionBadge = (props: { decision: Decision }) => (
  <Badge {...decisionLooks[props.decision]}>{t.status.decision[props.decision]}</Badge>
);

export const SpecStatusIcon = (props: { status: Spec["status"] }) => (
  <Icon {...specLooks[props.status]} label={t.status.spec[props.status]} />
);

export const PriorityIcon = (props: { priority: Spec["priority"] }) => (
  <Icon {...priorityLooks[props.priority]} label={t.status.priority[props.priority]} />
);
