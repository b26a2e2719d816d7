import { type Definition, isRefusal, type LoopView } from "@railyard/core/api";
import { useParams } from "@solidjs/router";
import { SearchX, Trash2 } from "lucide";
import { Match, Show, Switch } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { Empty, Loaded, Loading, Note } from "../kit/states.tsx";
import { Tabs } from "../kit/tabs.tsx";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { DryRunView } from "./dry-run.tsx";
import { EditorActions } from "./editor-actions.tsx";
import { EditorTools } from "./editor-tools.tsx";
import { LoopBadge } from "./looks.tsx";
import { unsavedEdits } from "./use-draft.ts";
import { type Editor, useEditor, type Vocabulary } from "./use-editor.ts";
import { Workbench } from "./workbench.tsx";
import "./editor.css";
import "./loops.css";

const words = t.editor;
const TRAIL = [[t.loops.title, paths.loops]] as const;

function Overtaken(props: { editor: Editor }) {
  const replace = useAction(props.editor.save);
  return (
    <Note tone="warn" role="alert">
      <div class="row wrap">
        <p class="grow loops-intro">{words.overtaken}</p>
        <Button onClick={props.editor.revert}>{words.takeTheirs}</Button>
        <Button onClick={replace.run}>{words.keepMine}</Button>
      </div>
    </Note>
  );
}

function OpenLoop(props: { loop: LoopView; vocabulary: Vocabulary }) {
  const params = useParams();
  const editor = useEditor(
    () => props.loop,
    () => props.vocabulary,
  );
  const tabs = [
    { id: "steps", title: words.steps, href: paths.loop(props.loop.id) },
    { id: "dry-run", title: t.dryRun.title, href: paths.loop(props.loop.id, "dry-run") },
  ];
  const tab = () => (params.tab === "dry-run" ? "dry-run" : "steps");
  return (
    <Page
      title={editor.definition().name.trim() || props.loop.id}
      trail={TRAIL}
      width="full"
      actions={<EditorActions editor={editor} />}
    >
      <div class="row editor-bar">
        <Tabs label={words.loop} tabs={tabs} current={tab()} />
        <span class="row push" role="status">
          <Show when={editor.isUnsaved()} fallback={<LoopBadge loop={props.loop} />}>
            <Badge tone="warn">{words.unsaved}</Badge>
          </Show>
        </span>
        <Show when={tab() === "steps" && !editor.isReadOnly()}>
          <EditorTools editor={editor} />
        </Show>
      </div>
      <Show when={editor.isOvertaken()}>
        <Overtaken editor={editor} />
      </Show>
      <Show when={!editor.isKept()}>
        <Note tone="warn" role="alert">
          {words.notKept}
        </Note>
      </Show>
      <Show when={tab() === "steps"} fallback={<DryRunView editor={editor} />}>
        <Workbench editor={editor} />
      </Show>
    </Page>
  );
}

/** The loop has been deleted, and this browser still has edits to it. */
function Orphaned(props: { loopId: string; definition: Definition; onSettled: () => void }) {
  const restore = useAction(() => {
    const { loopId: id, definition } = props;
    return api
      .createLoop({ id, definition: { ...definition, name: definition.name.trim() || id } })
      .then(props.onSettled);
  });
  return (
    <Empty icon={Trash2} title={words.deleted} text={words.deletedText}>
      <Button onClick={props.onSettled}>{words.revert}</Button>
      <Button kind="primary" busy={restore.isBusy()} onClick={restore.run}>
        {words.restore}
      </Button>
    </Empty>
  );
}

export default function EditorPage() {
  const { loopId } = useParams<{ loopId: string }>();
  const loop = useAnswer("getLoop", () => ({ loopId }), { whole: true });
  const vocabulary = useAnswer("getLoopVocabulary", () => ({}), { whole: true });
  const isGone = () => isRefusal(loop.error) && loop.error.code === "loop_not_found";
  const both = () => !isGone() && loop.value && vocabulary.value && { loop: loop.value, vocabulary: vocabulary.value };

  function Absent() {
    const [unsaved, setUnsaved] = unsavedEdits(loopId);
    return (
      <Page title={loopId} trail={TRAIL}>
        <Switch fallback={<Loaded<object> answer={loop.value ? vocabulary : loop}>{() => <Loading />}</Loaded>}>
          <Match when={isGone() && unsaved()}>
            {(edits) => <Orphaned loopId={loopId} definition={edits().definition} onSettled={() => setUnsaved(null)} />}
          </Match>
          <Match when={isGone()}>
            <Empty icon={SearchX} title={t.states.missing} text={loop.error?.message} />
          </Match>
        </Switch>
      </Page>
    );
  }
  return (
    <Show when={both()} fallback={<Absent />}>
      {(found) => <OpenLoop loop={found().loop} vocabulary={found().vocabulary} />}
    </Show>
  );
}
