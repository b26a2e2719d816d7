import { useAnswer } from "../data/api.ts";
import { Loaded } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { Group } from "./group.tsx";
import type { Layer } from "./layer.ts";

const words = t.settings.sandbox;

export function Sandbox(props: { layer: Layer }) {
  const state = useAnswer("getSandbox", () => ({ projectId: props.layer.projectId }));
  const headline = ({ tool, mode }: NonNullable<typeof state.value>) =>
    tool ? words.on(tool.name) : mode === "required" ? words.unmet : words.off;
  return (
    <Group
      layer={props.layer}
      title={t.settings.groups.sandbox}
      names={[
        "sandboxWritable",
        "sandboxReadable",
        "sandboxHidden",
        "sandboxSockets",
        "sandboxNetwork",
        "sandboxSeatbelt",
      ]}
    >
      <Loaded answer={state}>
        {(found) => (
          <div>
            <p class="medium">{headline(found())}</p>
            <p class="faint small">
              {found().reason} {words.mode(found().mode)}
            </p>
          </div>
        )}
      </Loaded>
    </Group>
  );
}
