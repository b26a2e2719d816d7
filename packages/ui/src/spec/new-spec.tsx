import type { Spec } from "@railyard/core/api";
import { useNavigate } from "@solidjs/router";
import { Show } from "solid-js";
import { paths } from "../data/paths.ts";
import { useQueryValue } from "../data/query.ts";
import { Tabs } from "../kit/tabs.tsx";
import { toast } from "../kit/toast.tsx";
import { t } from "../text/index.ts";
import { Quick } from "./quick.tsx";
import { SpecEditor } from "./spec-editor.tsx";

export function NewSpec(props: { projectId: string }) {
  const { projectId } = props;
  const navigate = useNavigate();
  const [way] = useQueryValue("way", ["quick"]);
  const tabs = [
    { id: "raw", href: paths.spec(projectId, "new"), title: t.writing.way.raw },
    { id: "quick", href: paths.quickSpec(projectId), title: t.writing.way.quick },
    { id: "explore", href: paths.explore(projectId), title: t.writing.way.explore },
  ];
  function leave(saved?: Spec) {
    if (saved) toast(t.spec.created(saved.id));
    navigate(paths.board(projectId));
  }
  return (
    <>
      <Tabs label={t.writing.ways} tabs={tabs} current={way() ?? "raw"} />
      <Show when={way()} fallback={<SpecEditor projectId={projectId} onDone={leave} />}>
        <Quick projectId={projectId} />
      </Show>
    </>
  );
}
