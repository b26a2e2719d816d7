import { useNavigate, useParams } from "@solidjs/router";
import { Check, Pencil, Play } from "lucide";
import { createSignal, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { Button, LinkButton } from "../kit/button.tsx";
import { Loaded } from "../kit/states.tsx";
import { useCommands } from "../shell/commands.ts";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { NewSpec } from "./new-spec.tsx";
import { SpecEditor, useEdits } from "./spec-editor.tsx";
import { SpecView } from "./spec-view.tsx";
import "./spec.css";

function Existing(props: { projectId: string; specId: number; trail: [string, string][] }) {
  const navigate = useNavigate();
  const { projectId, specId } = props;
  const spec = useAnswer("getSpec", () => ({ projectId, specId }));
  const board = useAnswer("getBoard", () => ({ projectId }), { rowKey: "railIndex" });
  const rail = () => board.value?.rails.find(({ specs }) => specs.some(({ id }) => id === specId));
  const [edits] = useEdits(projectId, specId);
  const [isEditing, setEditing] = createSignal(edits() !== null);
  const start = useAction(async () => {
    const { runs } = await api.startRuns({ projectId, specs: [specId], originSurface: "dashboard" });
    if (runs[0]) navigate(paths.run(runs[0]));
  });
  const makeReady = useAction(() => api.updateSpec({ projectId, specId, status: "todo" }));
  const isOwnWork = (status: string) => spec.value?.status === status && spec.value.childIds.length === 0;
  useCommands(() => [{ title: t.common.edit, icon: Pencil, keys: "e", run: () => setEditing(true) }]);
  return (
    <Page
      title={`${t.common.specNumber(specId)} ${spec.value?.title ?? ""}`}
      trail={props.trail}
      width="wide"
      actions={
        <Show when={spec.value && !isEditing()}>
          <Button icon={Pencil} onClick={() => setEditing(true)}>
            {t.common.edit}
          </Button>
          <Show when={isOwnWork("draft")}>
            <Button kind="primary" icon={Check} busy={makeReady.isBusy()} onClick={() => makeReady.run()}>
              {t.writing.makeReady}
            </Button>
          </Show>
          <Show when={isOwnWork("todo") && board.value}>
            <Show
              when={rail()}
              fallback={
                <Button kind="primary" icon={Play} busy={start.isBusy()} onClick={() => start.run()}>
                  {t.board.runNow}
                </Button>
              }
            >
              {(one) => (
                <LinkButton href={paths.board(projectId)}>
                  {t.board.launchFrom(t.board.rail(one().railIndex))}
                </LinkButton>
              )}
            </Show>
          </Show>
        </Show>
      }
    >
      <Loaded answer={spec}>
        {(found) => (
          <Show
            when={!isEditing()}
            fallback={<SpecEditor projectId={projectId} spec={found()} onDone={() => setEditing(false)} />}
          >
            <SpecView spec={found()} />
          </Show>
        )}
      </Loaded>
    </Page>
  );
}

export default function SpecPage() {
  const project = useProject();
  const projectId = project.id();
  const { specId } = useParams();
  const trail = (): [string, string][] => [[project.name(), paths.board(projectId)]];
  return specId === "new" ? (
    <Page title={t.spec.new} trail={trail()} width="wide">
      <NewSpec projectId={projectId} />
    </Page>
  ) : (
    <Existing projectId={projectId} specId={Number(specId)} trail={trail()} />
  );
}
