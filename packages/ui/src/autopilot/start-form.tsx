import { useNavigate } from "@solidjs/router";
import { Play } from "lucide";
import { createStore } from "solid-js/store";
import { Show } from "solid-js";
import { type Arrangement, arrangementFields } from "../board/arrangement.ts";
import { LaunchOptions } from "../board/launch-options.tsx";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Button } from "../kit/button.tsx";
import { AmountField, Form, SelectField } from "../kit/fields.tsx";
import { Failure, Note } from "../kit/states.tsx";
import { useLaunchableLoops } from "../loops/launchable.ts";
import { ProfileField } from "../profiles/profile-select.tsx";
import { ModelField, ProviderField } from "../providers/provider-select.tsx";
import { useProviders } from "../providers/use-providers.ts";
import { t } from "../text/index.ts";
import { Choice } from "./choice.tsx";

const words = t.autopilot.start;

export function StartForm(props: {
  projectId: string;
  label: string | undefined;
  onLabel: (label: string) => void;
  /** How many it would run. */
  size: number;
  isHeld: boolean;
}) {
  const { projectId } = props;
  const navigate = useNavigate();
  const [modes, setModes] = createStore({ accept: false, stack: true, pauseAfterEach: false });
  const [wish, setWish] = createStore({
    profile: "",
    loopId: "",
    provider: "",
    model: "",
    maxCostUsd: "",
    arrangement: undefined as Arrangement | undefined,
  });
  const board = useAnswer("getBoard", () => ({ projectId }), { whole: true });
  const profiles = useAnswer("listProfiles", () => ({ projectId }), { rowKey: "name" });
  const usual = useAnswer("planLaunch", () => ({ projectId }));
  const profiled = useAnswer("planLaunch", () =>
    wish.profile ? { projectId, profile: wish.profile, reuseFetch: true } : undefined,
  );
  const plan = () => (wish.profile ? profiled : usual).value;
  const settings = () => plan()?.settings;
  const providers = useProviders(() => projectId);
  const loops = useLaunchableLoops();
  const providerId = () => wish.provider || settings()?.provider;
  const cannotStart = () => props.size === 0 || props.isHeld;

  const start = useAction(
    async () => {
      const started = await api.startAutopilot({
        projectId,
        label: props.label,
        ...modes,
        profile: wish.profile || undefined,
        loopId: wish.loopId || undefined,
        provider: wish.provider || undefined,
        model: wish.model.trim() || undefined,
        maxCostUsd: wish.maxCostUsd ? Number(wish.maxCostUsd) : undefined,
        ...arrangementFields(wish.arrangement),
        originSurface: "dashboard",
      });
      navigate(`${paths.autopilotReport(started)}?view=graph`);
    },
    { inline: true },
  );

  return (
    <Form class="card padded stack" onSubmit={() => cannotStart() || start.run()}>
      <SelectField
        label={words.which}
        hint={words.whichHint}
        value={props.label ?? ""}
        onValue={props.onLabel}
        options={[null, ...(board.value?.labels ?? [])].map((one) => [one ?? "", t.autopilot.scope(one)] as const)}
      />
      <Choice
        label={words.accept}
        hint={modes.accept ? undefined : words.acceptOff}
        checked={modes.accept}
        onValue={(accept) => setModes({ accept })}
      />
      <Show when={modes.accept}>
        <Note tone="warn" role="status">
          {words.acceptOn(plan()?.base.branch)}
        </Note>
      </Show>
      <Choice
        label={words.stack}
        hint={words.stackHint}
        checked={modes.stack}
        onValue={(stack) => setModes({ stack })}
      />
      <Choice
        label={words.pause}
        hint={words.pauseHint}
        checked={modes.pauseAfterEach}
        onValue={(pauseAfterEach) => setModes({ pauseAfterEach })}
      />
      <Show when={profiles.value?.profiles.length}>
        <ProfileField
          label={t.profiles.profile}
          profiles={profiles.value?.profiles ?? []}
          inherited={usual.value?.settings.profile}
          value={wish.profile}
          onValue={(profile) => setWish({ profile, provider: "", model: "" })}
        />
      </Show>
      <SelectField
        label={t.launch.loop}
        options={loops()}
        value={wish.loopId || (settings()?.loop ?? "")}
        onValue={(loopId) => setWish({ loopId })}
      />
      <ProviderField
        label={t.launch.provider}
        providers={providers}
        inherited={settings()?.provider}
        value={wish.provider}
        onValue={(provider) => setWish({ provider, model: "" })}
      />
      <ModelField
        label={t.launch.model}
        providers={providers}
        providerId={providerId()}
        inherited={providerId() === settings()?.provider ? settings()?.model : null}
        value={wish.model}
        onValue={(model) => setWish({ model })}
      />
      <AmountField
        label={words.maxCost}

        placeholder={`${settings()?.maxCostUsd ?? t.common.none}`}
        value={wish.maxCostUsd}
        onValue={(maxCostUsd) => setWish({ maxCostUsd })}
      />
      <LaunchOptions
        railName={words.ofIt}
        providers={providers}
        value={wish.arrangement}
        onValue={(arrangement) => setWish({ arrangement })}
      />
      <Failure error={start.error()} />
      <Button type="submit" kind="primary" icon={Play} busy={start.isBusy()} disabled={cannotStart()}>
        {words.submit(props.size)}
      </Button>
    </Form>
  );
}
