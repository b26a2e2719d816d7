import type { WritingView } from "@railyard/core/api";
import { CircleAlert, CircleCheck, CircleSlash, FileDiff, LoaderCircle } from "lucide";
import { Badge } from "../kit/badge.tsx";
import type { Look } from "../kit/icon.tsx";
import { t } from "../text/index.ts";

const LOOKS: Record<WritingView["status"], Look> = {
  running: { icon: LoaderCircle, tone: "accent", spin: true },
  proposed: { icon: FileDiff, tone: "special" },
  failed: { icon: CircleAlert, tone: "bad" },
  done: { icon: CircleCheck, tone: "good" },
  dropped: { icon: CircleSlash },
};

export const WritingBadge = (props: Pick<WritingView, "status">) => (
  <Badge {...LOOKS[props.status]}>{t.writing.status[props.status]}</Badge>
);
