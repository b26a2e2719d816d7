import { Navigate, useParams } from "@solidjs/router";
import { Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { Loaded } from "../kit/states.tsx";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { Starter } from "./starter.tsx";

/** A spec has one exploration, so asking for it again makes no second. */
function OfSpec(props: { projectId: string; specId: number }) {
  const { projectId, specId } = props;
  const mission = useAnswer("createMission", () => ({ projectId, explore: { specId } }), { once: true });
  return (
    <Loaded answer={mission}>
      {(found) => <Navigate href={paths.mission({ projectId, missionId: found().id })} />}
    </Loaded>
  );
}

export default function ExplorePage() {
  const project = useProject();
  const projectId = project.id();
  return (
    <Page
      title={t.explore.title}
      trail={[
        [project.name(), paths.board(projectId)],
        [t.spec.new, paths.spec(projectId, "new")],
      ]}
    >
      <Show when={useParams().specId} fallback={<Starter projectId={projectId} explores />}>
        {(specId) => <OfSpec projectId={projectId} specId={Number(specId())} />}
      </Show>
    </Page>
  );
}
