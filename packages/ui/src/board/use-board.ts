import type { BoardRail, SpecSummary } from "@railyard/core/api";
import { createSignal } from "solid-js";
import { attempt } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { stored } from "../data/stored.ts";
import { useLaunchableLoops } from "../loops/launchable.ts";
import { useProviders } from "../providers/use-providers.ts";
import { t } from "../text/index.ts";
import { type Arrangement, arrangementFields } from "./arrangement.ts";

interface Wishes {
  loopId?: string;
  model?: string;
  arrangement?: Arrangement;
}

export const railName = ({ railIndex, name }: BoardRail) => t.board.rail(railIndex, name);

/** What the parts of a project's board share. */
export function useBoard(projectId: string) {
  const answer = useAnswer("getBoard", () => ({ projectId }), { rowKey: "railIndex" });
  const plan = useAnswer("planLaunch", () => ({ projectId }));
  const profiles = useAnswer("listProfiles", () => ({ projectId }), { rowKey: "name" });
  const [wishes, setWishes] = stored<Record<number, Wishes>>(`launch.${projectId}`, {});
  const [announcement, announce] = createSignal("");
  const rails = () => answer.value?.rails ?? [];
  const railOf = (specId: number) => rails().find(({ specs }) => specs.some(({ id }) => id === specId));
  const wishesOf = ({ railIndex }: BoardRail) => wishes()[railIndex] ?? {};

  return {
    projectId,
    answer,
    rails,
    railOf,
    announcement,
    providers: useProviders(() => projectId),
    settings: () => plan.value?.settings,
    loops: useLaunchableLoops(),
    profiles: () => profiles.value?.profiles ?? [],
    ready: () => rails().filter(({ delivery, specs }) => !delivery && specs.length > 0),
    canMove: ({ id, status, childIds }: SpecSummary) =>
      (status === "todo" || status === "draft") && childIds.length === 0 && !railOf(id)?.delivery,
    wishesOf,
    wish: (rail: BoardRail, fields: Wishes) =>
      setWishes({ ...wishes(), [rail.railIndex]: { ...wishesOf(rail), ...fields } }),

    assign: (specId: number, railIndex: number | null, before?: number) =>
      attempt(
        api
          .assignSpec({ projectId, specId, railIndex, before })
          .then(() =>
            announce(
              railIndex === null ? t.board.wasTakenOff(specId) : t.board.wasPut(specId, t.board.rail(railIndex)),
            ),
          ),
      ),

    /** It names the specs, so that exactly what the user saw is launched. */
    launch: (rail: BoardRail) =>
      api.launchRail({
        projectId,
        railIndex: rail.railIndex,
        specIds: rail.specs.map(({ id }) => id),
        loopId: wishesOf(rail).loopId || undefined,
        model: wishesOf(rail).model?.trim() || undefined,
        ...arrangementFields(wishesOf(rail).arrangement),
        originSurface: "dashboard",
      }),
  };
}

export type Board = ReturnType<typeof useBoard>;
