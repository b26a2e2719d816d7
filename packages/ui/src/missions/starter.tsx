import type { Level } from "@railyard/core/api";
import { useNavigate } from "@solidjs/router";
import { createSignal, Show } from "solid-js";
import { Attachments } from "../attachments/attachments.tsx";
import { api, isUnreachable } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useQueryValue } from "../data/query.ts";
import { stored } from "../data/stored.ts";
import { AgentChoice, useAgentChoice } from "../spec/agent-choice.tsx";
import { t } from "../text/index.ts";
import { Composer } from "./composer.tsx";
import { LevelSelect } from "./level-select.tsx";

/** The first message of a chat, which is stored only once there is one. */
export function Starter(props: { projectId: string; explores?: boolean }) {
  const { projectId, explores } = props;
  const navigate = useNavigate();
  const words = explores ? t.explore : t.missions;
  const choice = useAgentChoice(projectId);
  const [level, setLevel] = createSignal<Level>("edit");
  const [attachmentIds, setAttachmentIds] = stored<string[]>(`explore-files.${projectId}`, []);
  const [opening] = useQueryValue("say");
  let missionId: string | undefined;

  async function begin(message: { text: string; clientId: string }) {
    const { provider, model } = choice.request();
    const settings = { assistant: { provider, model }, ...(!explores && { level: level() }) };
    missionId ??= (await api.createMission({ projectId, explore: explores ? {} : undefined })).id;
    await api.updateMission({
      projectId,
      missionId,
      ...settings,
      ...(explores && { draft: { attachmentIds: attachmentIds() } }),
    });
    const address = { projectId, missionId };
    await api.sayToMission({ ...address, ...message }).catch(async (error: unknown) => {
      if (isUnreachable(error)) throw error;
      missionId = undefined;
      await api.deleteMission(address);
      throw error;
    });
    if (explores) setAttachmentIds(null);
    navigate(paths.mission(address));
  }

  return (
    <section class="stack">
      <div class="stack tight">
        <h2 class="title">{words.ask}</h2>
        <p class="faint">{words.about}</p>
      </div>
      <Composer
        projectId={projectId}
        name={`${projectId}.${words.title}`}
        opening={opening()}
        placeholder={words.placeholder}
        onSend={begin}
      >
        <Show when={!explores}>
          <LevelSelect value={level()} onValue={setLevel} />
        </Show>
        <AgentChoice choice={choice} />
      </Composer>
      <Show when={explores} fallback={<p class="faint small">{t.missions.levelMeans[level()]}</p>}>
        <Attachments projectId={projectId} ids={attachmentIds()} onIds={setAttachmentIds} />
      </Show>
    </section>
  );
}
