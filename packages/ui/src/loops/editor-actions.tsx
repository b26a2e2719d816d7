import { type Definition, isRefusal } from "@railyard/core/api";
import { useNavigate } from "@solidjs/router";
import { CircleDashed, Download, GitFork, Play, RotateCcw, Save, Trash2 } from "lucide";
import { createSignal, Match, Show, Switch } from "solid-js";
import { attempt, useAction } from "../data/action.ts";
import { paths } from "../data/paths.ts";
import { Button } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Menu } from "../kit/menu.tsx";
import { toast } from "../kit/toast.tsx";
import { useCommands } from "../shell/commands.ts";
import { t } from "../text/index.ts";
import { askToDelete, exportLoop } from "./loop-actions.ts";
import { NewLoopDialog } from "./new-loop-dialog.tsx";
import { RunDialog } from "./run-dialog.tsx";
import type { Editor } from "./use-editor.ts";

const words = t.editor;

/** What can be done with the whole loop. */
export function EditorActions(props: { editor: Editor }) {
  const { editor } = props;
  const { loop } = editor;
  const navigate = useNavigate();
  const [dialog, setDialog] = createSignal<"run" | "fork">();
  const close = () => setDialog(undefined);

  const canWrite = () => !editor.isOvertaken() && editor.definition().name.trim() !== "";
  const canSave = () => editor.isUnsaved() && canWrite();
  const isPublished = () => loop().status === "published" && !editor.isUnsaved();
  /** If someone else's draft is in the way, the page says so, and offers the choice. */
  function explain(error: unknown) {
    if (!isRefusal(error) || error.code !== "stale_version") throw error;
    toast(words.wasOvertaken, "bad");
  }
  const save = useAction(() => editor.save().catch(explain));
  const publish = (seen: Definition) =>
    confirm({
      title: words.publishTitle(seen.name),
      does: words.publishDoes,
      label: words.publish,
      work: () => editor.publish(seen).then(() => toast(words.wasPublished)),
    });
  const unpublish = () =>
    confirm({
      title: words.unpublishTitle(loop().name),
      does: words.unpublishDoes,
      label: words.unpublish,
      work: editor.unpublish,
    });

  useCommands(() => [
    !loop().builtIn && { title: words.save, icon: Save, keys: "mod+s", run: () => canSave() && save.run() },
    loop().status !== "draft" && { title: t.loops.runTitle(loop().name), icon: Play, run: () => setDialog("run") },
  ]);

  return (
    <>
      <Show
        when={!loop().builtIn}
        fallback={
          <Button kind="primary" icon={GitFork} onClick={() => setDialog("fork")}>
            {words.forkToEdit}
          </Button>
        }
      >
        <Button disabled={!canSave()} busy={save.isBusy()} onClick={save.run}>
          {t.common.save}
        </Button>
        <Show when={!isPublished()}>
          <Button kind="primary" disabled={!canWrite() || save.isBusy()} onClick={() => publish(editor.definition())}>
            {words.publish}
          </Button>
        </Show>
      </Show>
      <Show when={loop().status !== "draft"}>
        <Button
          kind={isPublished() && !loop().builtIn ? "primary" : undefined}
          icon={Play}
          onClick={() => setDialog("run")}
        >
          {t.loops.run}
        </Button>
      </Show>
      <Menu
        label={t.common.more}
        items={[
          { title: t.loops.fork, icon: GitFork, run: () => setDialog("fork") },
          {
            title: editor.isUnsaved() ? words.exportSaved : t.loops.export,
            icon: Download,
            run: () => attempt(exportLoop(loop().id)),
          },
          editor.isUnsaved() && { title: words.revert, icon: RotateCcw, run: editor.revert },
          !loop().builtIn &&
            loop().status !== "draft" && { title: words.unpublish, icon: CircleDashed, run: unpublish },
          !loop().builtIn && {
            title: t.loops.delete,
            icon: Trash2,
            run: () => askToDelete(loop(), () => navigate(paths.loops)),
          },
        ]}
      />
      <Switch>
        <Match when={dialog() === "run"}>
          <RunDialog loop={loop()} isUnsaved={editor.isUnsaved()} onClose={close} />
        </Match>
        <Match when={dialog() === "fork"}>
          <NewLoopDialog source={{ ...loop(), definition: editor.definition() }} onClose={close} />
        </Match>
      </Switch>
    </>
  );
}
