import type { BoardRail } from "@railyard/core/api";
import { Play } from "lucide";
import { Show } from "solid-js";
import { attempt, useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { Form, Select } from "../kit/fields.tsx";
import { Failure } from "../kit/states.tsx";
import { ModelInput, ProviderSelect } from "../providers/provider-select.tsx";
import { loopName } from "../run/live-step.ts";
import { t } from "../text/index.ts";
import { LaunchOptions } from "./launch-options.tsx";
import { type Board, railName } from "./use-board.ts";

export function LaunchBar(props: { board: Board; rail: BoardRail }) {
  const { board } = props;
  let choosing: Promise<unknown> = Promise.resolve();
  const launch = useAction(() => choosing.catch(() => {}).then(() => board.launch(props.rail)), { inline: true });
  const labelOf = (what: string) => t.launch.of(what, railName(props.rail));
  const isUsualProvider = () => (props.rail.provider ?? board.settings()?.provider) === board.settings()?.provider;

  function chooseProvider(provider: string) {
    board.wish(props.rail, { model: "" });
    choosing = api.setRailProvider({
      projectId: board.projectId,
      railIndex: props.rail.railIndex,
      provider: provider || null,
    });
    attempt(choosing);
  }
  return (
    <Form class="launch stack" onSubmit={launch.run}>
      <div class="launch-choices">
        <Select
          aria-label={labelOf(t.launch.loop)}
          title={t.launch.loop}
          value={board.wishesOf(props.rail).loopId || (board.settings()?.loop ?? "")}
          onValue={(loopId) => board.wish(props.rail, { loopId })}
          options={board.loops().map(({ id }) => [id, loopName(id)] as const)}
        />
        <ProviderSelect
          aria-label={labelOf(t.launch.provider)}
          providers={board.providers}
          inherited={board.settings()?.provider}
          value={props.rail.provider ?? ""}
          onValue={chooseProvider}
        />
        <ModelInput
          aria-label={labelOf(t.launch.model)}
          providers={board.providers}
          providerId={props.rail.provider ?? board.settings()?.provider}
          inherited={isUsualProvider() ? board.settings()?.model : null}
          value={board.wishesOf(props.rail).model ?? ""}
          onValue={(model) => board.wish(props.rail, { model })}
        />
        <Button
          type="submit"
          kind="primary"
          icon={Play}
          busy={launch.isBusy()}
          aria-label={t.launch.launchRail(railName(props.rail))}
        >
          {t.launch.launch}
        </Button>
      </div>
      <LaunchOptions
        railName={railName(props.rail)}
        providers={board.providers}
        value={board.wishesOf(props.rail).arrangement}
        onValue={(arrangement) => board.wish(props.rail, { arrangement })}
      />
      <Show when={props.rail.specs.length > 1}>
        <p class="faint small">{t.launch.inTurn(props.rail.specs.length)}</p>
      </Show>
      <Failure error={launch.error()} />
    </Form>
  );
}
