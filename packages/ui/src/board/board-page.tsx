import { messageOf } from "@railyard/core/api";
import { useNavigate } from "@solidjs/router";
import { Import, Play, Plus } from "lucide";
import { For } from "solid-js";
import { attempt } from "../data/action.ts";
import { api } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { Button, LinkButton } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Loaded } from "../kit/states.tsx";
import { toast } from "../kit/toast.tsx";
import { type Command, useCommands, useRowKeys } from "../shell/commands.ts";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { Backlog } from "./backlog.tsx";
import { RailCard } from "./rail-card.tsx";
import { type Board, railName, useBoard } from "./use-board.ts";
import "./board.css";

/** One rail's refusal does not hold back the others. */
function launchAll(board: Board) {
  const rails = board.ready().map((rail) => ({ ...rail, specs: rail.specs.map((spec) => ({ ...spec })) }));
  confirm({
    title: t.launch.allTitle(rails.length),
    does: t.launch.allDoes(rails.flatMap(({ specs }) => specs).length),
    label: t.launch.all,
    async work() {
      for (const rail of rails)
        await board.launch(rail).catch((error: unknown) => toast(`${railName(rail)}: ${messageOf(error)}`, "bad"));
    },
  });
}

function assignByKey(board: Board, keys: string, title: string, railIndex: number | null): Command {
  function run() {
    const specId = document.activeElement?.closest<HTMLElement>("[data-spec]")?.dataset.spec;
    if (specId) board.assign(Number(specId), railIndex);
  }
  return { title, keys, keysOnly: true, run };
}

export default function BoardPage() {
  const project = useProject();
  const board = useBoard(project.id());
  const navigate = useNavigate();
  const addRail = () => attempt(api.createRail({ projectId: board.projectId }));
  useRowKeys(".spec-row .cover", t.board);
  useCommands(() => [
    board.ready().length > 0 && { title: t.launch.all, icon: Play, keys: "L", run: () => launchAll(board) },
    { title: t.imports.title, icon: Import, run: () => navigate(paths.import(board.projectId)) },
    { title: t.board.addRail, icon: Plus, run: addRail },
    ...board
      .rails()
      .map(
        (rail) =>
          rail.railIndex < 10 && assignByKey(board, `${rail.railIndex}`, t.board.putOn(railName(rail)), rail.railIndex),
      ),
    assignByKey(board, "x", t.board.takeOff, null),
  ]);
  return (
    <Page
      title={t.shell.board}
      trail={[[project.name(), paths.board(board.projectId)]]}
      width="full"
      actions={
        <>
          <LinkButton
            class="wide-only"
            kind="quiet"
            icon={Import}
            label={t.imports.title}
            href={paths.import(board.projectId)}
          />
          <LinkButton icon={Plus} href={paths.spec(board.projectId, "new")}>
            {t.spec.new}
          </LinkButton>
          <Button icon={Play} disabled={board.ready().length === 0} onClick={() => launchAll(board)}>
            {t.launch.all}
          </Button>
        </>
      }
    >
      <Loaded answer={board.answer}>
        {() => (
          <div class="board">
            <Backlog board={board} />
            <section class="rails stack" aria-label={t.board.rails}>
              <h2 class="unseen">{t.board.rails}</h2>
              <For each={board.rails()}>{(rail) => <RailCard board={board} rail={rail} />}</For>
              <Button kind="quiet" icon={Plus} onClick={addRail}>
                {t.board.addRail}
              </Button>
            </section>
          </div>
        )}
      </Loaded>
      <p class="unseen" role="status">
        {board.announcement()}
      </p>
    </Page>
  );
}
