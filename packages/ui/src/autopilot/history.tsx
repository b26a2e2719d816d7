import { useNavigate } from "@solidjs/router";
import { Show } from "solid-js";
import { paths } from "../data/paths.ts";
import { Select } from "../kit/fields.tsx";
import { formatMoment } from "../text/format.ts";
import { t } from "../text/index.ts";
import { useAutopilots } from "./use-autopilots.ts";

/** Opens another of a project's autopilots. */
export function History(props: { projectId: string; autopilotId?: string }) {
  const { projectId } = props;
  const navigate = useNavigate();
  const { all } = useAutopilots(projectId);
  return (
    <Show when={all().some(({ autopilotId }) => autopilotId !== props.autopilotId)}>
      <Select
        class="fit pilot-history"
        aria-label={t.autopilot.earlier}
        value={props.autopilotId ?? ""}
        options={[
          ...(props.autopilotId ? [] : [["", t.autopilot.earlier] as const]),
          ...all().map(
            (one) => [one.autopilotId, `${formatMoment(one.createdAt)} · ${t.autopilot.scope(one.label)}`] as const,
          ),
        ]}
        onValue={(autopilotId) => navigate(paths.autopilotReport({ projectId, autopilotId }))}
      />
    </Show>
  );
}
