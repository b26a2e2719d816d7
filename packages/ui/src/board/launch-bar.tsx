import type { BoardRail } from "@railyard/core/api";
import { Play } from "lucide";
import { Show } from "solid-js";
import { attempt, useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { Form, Select } from "../kit/fields.tsx";
import { Failure } from "../kit/states.tsx";
import { ProfileSelect } from "../profiles/profile-select.tsx";
import { ModelInput, ProviderSelect } from "../providers/provider-select.tsx";
import { t } from "../text/index.ts";
import { LaunchOptions } from "./launch-options.tsx";
import { type Board, railName } from "./use-board.ts";

export function LaunchBar(props: { board: Board; rail: BoardRail }) {
  const { board } = props;
  let choosing: Promise<unknown> = Promise.resolve();
  const launch = useAction(() => choosing.catch(() => {}).then(() => board.launch(props.rail)), { inline: true });
  const labelOf = (what: string) => t.launch.of(what, railName(props.rail));
  const { projectId } = board;
  const ownPlan = useAnswer("planLaunch", () =>
    props.rail.profile ? { projectId, profile: props.rail.profile, reuseFetch: true } : undefined,
  );
  const lead = () => (props.rail.profile ? ownPlan.value?.settings : board.settings());
  const isUsualProvider = () => (props.rail.provider ?? lead()?.provider) === lead()?.provider;

  /** A rail's own provider and model would win over the profile, so choosing one clears them. */
  function chooseProfile(profile: string) {
    const address = { projectId, railIndex: props.rail.railIndex };
    board.wish(props.rail, { model: "" });
    choosing = Promise.all([
      api.setRailProfile({ ...address, profile: profile || null }),
      api.setRailProvider({ ...address, provider: null }),
    ]);
    attempt(choosing);
  }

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
      <Show when={board.profiles().length > 0}>
        <label class="row">
          <span class="faint">{t.profiles.profile}</span>
          <ProfileSelect
            aria-label={labelOf(t.profiles.profile)}
            profiles={board.profiles()}
            inherited={board.settings()?.profile}
            value={props.rail.profile ?? ""}
            onValue={chooseProfile}
          />
        </label>
      </Show>
      <div class="launch-choices">
        <Select
          aria-label={labelOf(t.launch.loop)}
          title={t.launch.loop}
          value={board.wishesOf(props.rail).loopId || (board.settings()?.loop ?? "")}
          onValue={(loopId) => board.wish(props.rail, { loopId })}
          options={board.loops()}
        />
        <ProviderSelect
          aria-label={labelOf(t.launch.provider)}
          providers={board.providers}
          inherited={lead()?.provider}
          value={props.rail.provider ?? ""}
          onValue={chooseProvider}
        />
        <ModelInput
          aria-label={labelOf(t.launch.model)}
          providers={board.providers}
          providerId={props.rail.provider ?? lead()?.provider}
          inherited={isUsualProvider() ? lead()?.model : null}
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
