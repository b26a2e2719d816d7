import { Network, Plus, Redo2, Undo2 } from "lucide";
import { Button } from "../kit/button.tsx";
import { Menu } from "../kit/menu.tsx";
import { useCommands } from "../shell/commands.ts";
import { t } from "../text/index.ts";
import { kindLook } from "./looks.tsx";
import { addableKinds } from "./step-palette.tsx";
import type { Editor } from "./use-editor.ts";

const words = t.editor;

export function EditorTools(props: { editor: Editor }) {
  const { editor } = props;
  const additions = () =>
    addableKinds(editor).map((kind) => ({
      title: kind.name,
      icon: kindLook(kind.kind).icon,
      run: () => editor.add(kind),
    }));
  useCommands(() => [
    { title: words.undo, icon: Undo2, keys: "mod+z", run: editor.undo },
    { title: words.redo, icon: Redo2, keys: "mod+y", run: editor.redo },
    { title: words.tidy, icon: Network, run: editor.tidy },
    ...additions().map((addition) => ({ ...addition, title: words.addKind(addition.title) })),
  ]);
  return (
    <div class="row editor-tools">
      <span class="without-palette">
        <Menu label={words.addStep} icon={Plus} items={additions()} />
      </span>
      <Button kind="quiet" icon={Undo2} label={words.undo} disabled={!editor.canUndo()} onClick={editor.undo} />
      <Button kind="quiet" icon={Redo2} label={words.redo} disabled={!editor.canRedo()} onClick={editor.redo} />
      <Button kind="quiet" class="with-canvas" icon={Network} onClick={editor.tidy}>
        {words.tidy}
      </Button>
    </div>
  );
}
