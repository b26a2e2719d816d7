import type { LoopView } from "@railyard/core/api";
import {
  Archive,
  Bot,
  CircleCheck,
  CircleDashed,
  CirclePlay,
  Eye,
  FileCheck,
  Flag,
  GitCommitHorizontal,
  Hand,
  ListChecks,
  Lock,
  Merge,
  Pencil,
  Puzzle,
  Scale,
  ShieldCheck,
  Signpost,
  Split,
  SquareTerminal,
} from "lucide";
import { Badge } from "../kit/badge.tsx";
import type { Look } from "../kit/icon.tsx";
import { t } from "../text/index.ts";

/** Those that call a model share one tone. */
const kindLooks = new Map<string, Look>([
  ["start", { icon: CirclePlay, tone: "plain" }],
  ["agent", { icon: Bot, tone: "special" }],
  ["decider", { icon: Scale, tone: "special" }],
  ["plan", { icon: ListChecks, tone: "special" }],
  ["review", { icon: Eye, tone: "special" }],
  ["shell", { icon: SquareTerminal, tone: "accent" }],
  ["commit", { icon: GitCommitHorizontal, tone: "accent" }],
  ["archive", { icon: Archive, tone: "accent" }],
  ["verify", { icon: ShieldCheck, tone: "good" }],
  ["openspec", { icon: FileCheck, tone: "good" }],
  ["gate", { icon: Hand, tone: "warn" }],
  ["condition", { icon: Signpost, tone: "plain" }],
  ["parallel", { icon: Split, tone: "plain" }],
  ["join", { icon: Merge, tone: "plain" }],
  ["end", { icon: Flag, tone: "plain" }],
]);

export const kindLook = (kind: string): Look => kindLooks.get(kind) ?? { icon: Puzzle, tone: "plain" };

const statusLooks: Record<keyof typeof t.loops.status, Look> = {
  builtIn: { icon: Lock, tone: "plain" },
  draft: { icon: CircleDashed, tone: "plain" },
  published: { icon: CircleCheck, tone: "good" },
  edited: { icon: Pencil, tone: "warn" },
};

export function LoopBadge(props: { loop: Pick<LoopView, "builtIn" | "status"> }) {
  const status = () => (props.loop.builtIn ? "builtIn" : props.loop.status);
  return <Badge {...statusLooks[status()]}>{t.loops.status[status()]}</Badge>;
}
