import type { BlueprintView } from "@railyard/core/api";
import { Navigate, useNavigate, useParams } from "@solidjs/router";
import { Trash2 } from "lucide";
import { createSignal, Show } from "solid-js";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Button } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Loaded } from "../kit/states.tsx";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { Activity } from "./activity.tsx";
import { Creation } from "./creation.tsx";
import { DesignPanel } from "./design-panel.tsx";
import { Drafts } from "./drafts.tsx";
import { Answer, Turns } from "./interview.tsx";
import { type Writer, WriterChoice } from "./writer-choice.tsx";

const words = t.builder;

function Workshop(props: { blueprint: BlueprintView }) {
  const { blueprint } = props;
  const [writer, setWriter] = createSignal<Writer>({ ...blueprint.writer });
  return (
    <div class="with-aside">
      <div class="stack">
        <Turns of={blueprint.turns} />
        <Activity blueprint={blueprint} />
        <Drafts blueprint={blueprint} writer={writer()} begin={words.approve} />
        <Show when={blueprint.stage === "ready" || blueprint.stage === "creating"}>
          <Creation blueprint={blueprint} />
        </Show>
        <Show when={blueprint.stage !== "creating"}>
          <Answer blueprint={blueprint} writer={writer()} />
        </Show>
      </div>
      <div class="stack">
        <DesignPanel blueprint={blueprint} />
        <WriterChoice value={writer()} onValue={setWriter} />
      </div>
    </div>
  );
}

export default function BlueprintPage() {
  const navigate = useNavigate();
  const { blueprintId } = useParams<{ blueprintId: string }>();
  const answer = useAnswer("getBlueprint", () => ({ blueprintId }));
  const remove = () =>
    confirm({
      title: words.deleteQuestion,
      does: words.deleteDoes,
      label: words.deleteIt,
      kind: "danger",
      work: () => api.deleteBlueprint({ blueprintId }).then(() => navigate(paths.blueprint())),
    });
  return (
    <Page
      title={answer.value?.title ?? words.blueprint}
      trail={[[words.title, paths.blueprint()]]}
      width="wide"
      actions={<Button kind="quiet" icon={Trash2} label={words.deleteIt} onClick={remove} />}
    >
      <Loaded answer={answer}>
        {(blueprint) => (
          <Show when={blueprint().projectId} fallback={<Workshop blueprint={blueprint()} />}>
            {(projectId) => <Navigate href={paths.milestones(projectId())} />}
          </Show>
        )}
      </Loaded>
    </Page>
  );
}
