import { Download, GitFork, Play, Plus, Trash2, Upload, Workflow } from "lucide";
import { createSignal, For, type JSX, Show } from "solid-js";
import { Dynamic } from "solid-js/web";
import { attempt } from "../data/action.ts";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { Menu } from "../kit/menu.tsx";
import { Empty, Loaded } from "../kit/states.tsx";
import { useCommands } from "../shell/commands.ts";
import { t } from "../text/index.ts";
import { ImportDialog } from "./import-dialog.tsx";
import { LoopBadge } from "./looks.tsx";
import { askToDelete, exportLoop, type LoopSummary } from "./loop-actions.ts";
import { NewLoopDialog } from "./new-loop-dialog.tsx";
import { RunDialog } from "./run-dialog.tsx";
import { unsavedEdits } from "./use-draft.ts";

const words = t.loops;

function LoopRow(props: { loop: LoopSummary; onRun: () => void; onFork: () => void }) {
  const { loop } = props;
  const [unsaved] = unsavedEdits(loop.id);
  return (
    <li class="row target loop-row">
      <div class="stack tight grow">
        <div class="row wrap">
          <a class="cover medium truncate" href={paths.loop(loop.id)}>
            {loop.name}
          </a>
          <code class="faint truncate wide-only">{loop.id}</code>
          <Show when={!loop.builtIn}>
            <LoopBadge loop={loop} />
          </Show>
          <Show when={unsaved()}>
            <Badge tone="warn">{t.editor.unsaved}</Badge>
          </Show>
          <Show when={!loop.takesSpec}>
            <span class="label">{words.noSpec}</span>
          </Show>
        </div>
        <Show when={loop.description}>
          <p class="soft prose">{loop.description}</p>
        </Show>
      </div>
      <Show when={loop.status !== "draft"}>
        <Button icon={Play} aria-label={words.runTitle(loop.name)} onClick={props.onRun}>
          {words.run}
        </Button>
      </Show>
      <Menu
        label={t.board.actionsFor(loop.name)}
        items={[
          { title: words.fork, icon: GitFork, run: props.onFork },
          { title: words.export, icon: Download, run: () => attempt(exportLoop(loop.id)) },
          !loop.builtIn && { title: words.delete, icon: Trash2, run: () => askToDelete(loop) },
        ]}
      />
    </li>
  );
}

export function LoopList() {
  const list = useAnswer("listLoops", () => ({}));
  const [dialog, setDialog] = createSignal<() => JSX.Element>();
  const open = (content: () => JSX.Element) => () => void setDialog(() => content);
  const close = () => setDialog(undefined);
  const create = open(() => <NewLoopDialog onClose={close} />);
  const bringIn = open(() => <ImportDialog onClose={close} />);
  useCommands(() => [
    { title: words.new, icon: Plus, run: create },
    { title: words.importTitle, icon: Upload, run: bringIn },
  ]);

  const Rows = (props: { loops: LoopSummary[] }) => (
    <ul class="card rows">
      <For
        each={props.loops}
        fallback={
          <li>
            <Empty icon={Workflow} title={words.empty} text={words.emptyText} />
          </li>
        }
      >
        {(loop) => (
          <LoopRow
            loop={loop}
            onRun={open(() => (
              <RunDialog loop={loop} onClose={close} />
            ))}
            onFork={open(() => (
              <NewLoopDialog source={loop} onClose={close} />
            ))}
          />
        )}
      </For>
    </ul>
  );
  return (
    <>
      <div class="row wrap">
        <p class="faint grow loops-intro">{words.intro}</p>
        <Button icon={Upload} onClick={bringIn}>
          {words.import}
        </Button>
        <Button kind="primary" icon={Plus} onClick={create}>
          {words.new}
        </Button>
      </div>
      <Loaded answer={list}>
        {(found) => (
          <>
            <h2 class="eyebrow">{words.own}</h2>
            <Rows loops={found().loops.filter(({ builtIn }) => !builtIn)} />
            <h2 class="eyebrow">{words.status.builtIn}</h2>
            <Rows loops={found().loops.filter(({ builtIn }) => builtIn)} />
          </>
        )}
      </Loaded>
      <Dynamic component={dialog()} />
    </>
  );
}
