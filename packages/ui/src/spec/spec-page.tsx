import type { Spec } from "@railyard/core/api";
import { useNavigate, useParams } from "@solidjs/router";
import { Pencil, Play } from "lucide";
import { createSignal, For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { Badge } from "../kit/badge.tsx";
import { Button, LinkButton } from "../kit/button.tsx";
import { Markdown } from "../kit/markdown.tsx";
import { Loaded } from "../kit/states.tsx";
import { toast } from "../kit/toast.tsx";
import { useCommands } from "../shell/commands.ts";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { SpecEditor, useEdits } from "./spec-editor.tsx";
import { SpecFacts } from "./spec-facts.tsx";
import { SpecText } from "./spec-text.tsx";
import "./spec.css";

function Addenda(props: { projectId: string; specId: number }) {
  const answer = useAnswer("listAddenda", () => ({ ...props }));
  return (
    <Show when={answer.value?.addenda.length}>
      <section class="card">
        <h3 class="card-head">{t.spec.addenda}</h3>
        <ul class="rows">
          <For each={answer.value?.addenda}>
            {(one) => (
              <li class="stack tight">
                <p class="row">
                  <span class="medium grow">{one.title}</span>
                  <Badge>{t.spec.addendumStatus[one.status]}</Badge>
                </p>
                <Markdown class="soft" text={one.body} />
              </li>
            )}
          </For>
        </ul>
      </section>
    </Show>
  );
}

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
          <Show when={spec.value?.status === "todo" && board.value}>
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
            <div class="with-aside">
              <div class="stack loose">
                <SpecText spec={found()} />
                <Addenda projectId={projectId} specId={specId} />
              </div>
              <SpecFacts spec={found()} />
            </div>
          </Show>
        )}
      </Loaded>
    </Page>
  );
}

export default function SpecPage() {
  const navigate = useNavigate();
  const project = useProject();
  const projectId = project.id();
  const { specId } = useParams();
  const trail = (): [string, string][] => [[project.name(), paths.board(projectId)]];
  function leave(saved?: Spec) {
    if (saved) toast(t.spec.created(saved.id));
    navigate(paths.board(projectId));
  }
  return specId === "new" ? (
    <Page title={t.spec.new} trail={trail()} width="wide">
      <SpecEditor projectId={projectId} onDone={leave} />
    </Page>
  ) : (
    <Existing projectId={projectId} specId={Number(specId)} trail={trail()} />
  );
}
