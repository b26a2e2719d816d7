import { HardDrive } from "lucide";
import { createSignal, For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProjects } from "../data/projects.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { Checkbox } from "../kit/fields.tsx";
import { Prose } from "../kit/prose.tsx";
import { Empty, Loaded } from "../kit/states.tsx";
import { toast } from "../kit/toast.tsx";
import { formatBytes } from "../text/format.ts";
import { t } from "../text/index.ts";

const words = t.settings.disk;
const TONES = { in_use: "accent", undecided: "plain", unsaved: "warn" } as const;

function CleanUp(props: { onClose: () => void }) {
  const [undecided, setUndecided] = createSignal(false);
  const [force, setForce] = createSignal(false);
  const clean = useAction(
    async () => {
      const { reclaimed, reclaimedBytes } = await api.cleanUp({ undecided: undecided(), force: force() });
      toast(words.reclaimed(reclaimed, formatBytes(reclaimedBytes)));
      props.onClose();
    },
    { inline: true },
  );
  return (
    <Dialog title={words.cleanTitle} submit={{ label: words.confirm }} action={clean} onClose={props.onClose}>
      <p class="soft">{words.cleanDoes}</p>
      <div class="stack">
        <Checkbox checked={undecided()} onValue={setUndecided}>
          {words.undecided}
        </Checkbox>
        <Checkbox checked={force()} onValue={setForce}>
          {words.force}
        </Checkbox>
      </div>
    </Dialog>
  );
}

export function Disk() {
  const projects = useProjects();
  const use = useAnswer("getDiskUse", () => ({}), { rowKey: "runId" });
  const [isCleaning, setCleaning] = createSignal(false);
  const backUp = useAction(async () => toast(words.backedUp((await api.createBackup()).path)));
  return (
    <Loaded answer={use}>
      {(found) => (
        <>
          <div class="row wrap">
            <p class="soft grow">
              {words.summary(
                found().worktrees.length,
                formatBytes(found().worktrees.reduce((sum, { bytes }) => sum + bytes, 0)),
                formatBytes(found().freeBytes),
              )}
            </p>
            <Button busy={backUp.isBusy()} onClick={() => backUp.run()}>
              {words.backUp}
            </Button>
            <Button onClick={() => setCleaning(true)}>{words.clean}</Button>
          </div>
          <Show when={found().worktrees.length > 0} fallback={<Empty icon={HardDrive} title={words.none} />}>
            <ul class="card rows">
              <For each={found().worktrees.toSorted((a, b) => b.bytes - a.bytes)}>
                {(worktree) => (
                  <li class="target">
                    <div class="row">
                      <a class="cover medium truncate" href={paths.run(worktree)}>
                        {worktree.title}
                      </a>
                      <span class="faint truncate grow" title={worktree.path}>
                        {projects.find(worktree.projectId)?.name} {worktree.worker && t.workers.on(worktree.worker)}
                      </span>
                      <Badge tone={TONES[worktree.state]}>{words.states[worktree.state]}</Badge>
                      <span class="figure soft size">{formatBytes(worktree.bytes)}</span>
                    </div>
                    <Show when={worktree.note}>{(note) => <Prose class="faint small" text={note()} />}</Show>
                  </li>
                )}
              </For>
            </ul>
          </Show>
          <Show when={isCleaning()}>
            <CleanUp
              onClose={() => {
                setCleaning(false);
                use.refetch();
              }}
            />
          </Show>
        </>
      )}
    </Loaded>
  );
}
