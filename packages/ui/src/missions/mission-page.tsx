import type { MissionView } from "@railyard/core/api";
import { useNavigate, useParams } from "@solidjs/router";
import { Coins } from "lucide";
import { createSignal, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { confirm } from "../kit/confirm.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { Segments, TextField } from "../kit/fields.tsx";
import { Cost } from "../kit/figures.tsx";
import { Icon } from "../kit/icon.tsx";
import { Menu } from "../kit/menu.tsx";
import { isMissing, Loaded } from "../kit/states.tsx";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { Chat } from "./chat.tsx";
import { DraftPanel } from "./draft-panel.tsx";
import { addressOf } from "./entry.ts";
import { useSketch } from "./use-sketch.ts";

function Rename(props: { mission: MissionView; onClose: () => void }) {
  const [title, setTitle] = createSignal(props.mission.title);
  const save = useAction(() => api.updateMission({ ...addressOf(props.mission), title: title() }).then(props.onClose), {
    inline: true,
  });
  return (
    <Dialog title={t.missions.rename} submit={{ label: t.common.save }} action={save} onClose={props.onClose}>
      <TextField label={t.missions.name} required maxLength={200} value={title()} onValue={setTitle} />
    </Dialog>
  );
}

/** On a narrow screen, one of the two at a time. */
function Exploring(props: { mission: MissionView; onEarlier: () => void }) {
  const [pane, setPane] = createSignal<"chat" | "draft">("chat");
  const sketch = useSketch(() => props.mission);
  return (
    <div class="exploring" data-pane={pane()}>
      <Segments
        label={t.explore.view}
        options={[
          ["chat", t.missions.chat],
          ["draft", t.explore.draft],
        ]}
        value={pane()}
        onValue={setPane}
      />
      <Chat {...props} beforeSending={sketch.flush} />
      <DraftPanel mission={props.mission} sketch={sketch} />
    </div>
  );
}

export default function MissionPage() {
  const project = useProject();
  const navigate = useNavigate();
  const address = { projectId: project.id(), missionId: useParams<{ missionId: string }>().missionId };
  const [limit, setLimit] = createSignal(200);
  const mission = useAnswer("getMission", () => ({ ...address, limit: limit() }), { keep: true });
  const [isRenaming, setRenaming] = createSignal(false);
  const showEarlier = () => setLimit(Math.min(5000, limit() * 3));
  const remove = () =>
    confirm({
      title: t.missions.deleteTitle,
      does: t.missions.deleteDoes,
      label: t.missions.delete,
      kind: "danger",
      work: () => api.deleteMission(address).then(() => navigate(paths.missions(address.projectId))),
    });
  return (
    <Page
      title={mission.value ? mission.value.title || t.missions.untitled : t.missions.title}
      trail={[
        [project.name(), paths.board(address.projectId)],
        [t.missions.title, paths.missions(address.projectId)],
      ]}
      width="full"
      actions={
        <Show when={mission.value}>
          {(found) => (
            <>
              <Show when={found().cost.kind !== "none"}>
                <span class="facts">
                  <span>
                    <Icon icon={Coins} />
                    <Cost of={found().cost} />
                  </span>
                </span>
              </Show>
              <Menu
                label={t.common.more}
                items={[
                  { title: t.missions.rename, run: () => setRenaming(true) },
                  { title: t.missions.delete, run: remove },
                ]}
              />
              <Show when={isRenaming()}>
                <Rename mission={found()} onClose={() => setRenaming(false)} />
              </Show>
            </>
          )}
        </Show>
      }
    >
      <Loaded answer={isMissing(mission.error) ? { ...mission, value: undefined } : mission}>
        {(found) => (
          <Show when={found().exploration} fallback={<Chat mission={found()} onEarlier={showEarlier} />}>
            <Exploring mission={found()} onEarlier={showEarlier} />
          </Show>
        )}
      </Loaded>
    </Page>
  );
}
