import { adviseOn, isRefusal, mentionOf, type MissionView, type Sketch } from "@railyard/core/api";
import { createMemo, createSignal, Match, Show, Switch } from "solid-js";
import { Attachments } from "../attachments/attachments.tsx";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Labels } from "../kit/badge.tsx";
import { Button, LinkButton } from "../kit/button.tsx";
import { AreaField, optionsOf, Segments, SelectField, TextField } from "../kit/fields.tsx";
import { Failure } from "../kit/states.tsx";
import { AdviceNote } from "../spec/advice.tsx";
import { CriteriaEditor } from "../spec/criteria-editor.tsx";
import { labelsIn } from "../spec/draft.ts";
import { SpecChanges } from "../spec/spec-changes.tsx";
import { SpecText } from "../spec/spec-text.tsx";
import { t } from "../text/index.ts";
import { addressOf, ifKind } from "./entry.ts";
import type { Sketching } from "./use-sketch.ts";

const asSpec = (sketch: Sketch) => ({ ...sketch, criteria: sketch.criteria.map((text) => ({ text })) });

function Fields(props: { sketch: Sketching }) {
  const { value, edit } = props.sketch;
  const [typedLabels, setTypedLabels] = createSignal<string>();
  return (
    <>
      <TextField label={t.spec.title} maxLength={200} value={value().title} onValue={(title) => edit({ title })} />
      <AreaField
        label={t.spec.description}
        rows={12}
        value={value().description}
        onValue={(description) => edit({ description })}
      />
      <CriteriaEditor
        value={asSpec(value()).criteria}
        onValue={(criteria) => edit({ criteria: criteria.map(({ text }) => text) })}
      />
      <div class="card-fields">
        <SelectField
          label={t.spec.priority}
          options={optionsOf(t.status.priority)}
          value={value().priority}
          onValue={(priority) => edit({ priority: priority as Sketch["priority"] })}
        />
        <TextField
          label={t.spec.labels}
          value={typedLabels() ?? value().labels.join(", ")}
          onValue={(text) => edit({ labels: labelsIn(setTypedLabels(text)) })}
          onBlur={() => setTypedLabels(undefined)}
        />
      </div>
    </>
  );
}

/** Saving is always the user's click. The model's word that it is ready only makes the button stand out. */
export function DraftPanel(props: { mission: MissionView; sketch: Sketching }) {
  const address = addressOf(props.mission);
  const { projectId } = address;
  const { value, edit, flush } = props.sketch;
  const [mode, setMode] = createSignal<keyof typeof t.explore.modes>("read");
  const specId = () => props.mission.exploration?.specId ?? undefined;
  const spec = useAnswer("getSpec", () => [specId() ?? []].flat().map((id) => ({ projectId, specId: id }))[0]);
  const advice = createMemo(() => (value().title ? adviseOn(asSpec(value())) : []));
  const isReady = () => props.mission.entries.flatMap((entry) => ifKind(entry, "turn") ?? []).at(-1)?.ready;
  const isSaved = () =>
    specId() !== undefined && JSON.stringify(value()) === JSON.stringify(props.mission.exploration?.saved);
  const isDraft = () => specId() === undefined || spec.value?.status === "draft";
  let wanted: "draft" | "todo" = "todo";
  const save = useAction(
    async (status: typeof wanted, overwrite?: boolean) => {
      wanted = status;
      await flush();
      await api.saveExploration({ ...address, status, overwrite });
    },
    { inline: true },
  );
  const isStale = () => [save.error()].some((error) => isRefusal(error) && error.code === "stale_version");
  const label = () =>
    [specId() ?? []].flat().map(isDraft() ? t.explore.finish : t.explore.update)[0] ?? t.explore.create;

  return (
    <section class="draft" aria-label={t.explore.draft}>
      <div class="stack draft-scroll" tabindex="0">
        <div class="row">
          <h2 class="eyebrow grow">{t.explore.draft}</h2>
          <Segments
            label={t.spec.editAs}
            options={optionsOf(t.explore.modes).filter(([name]) => name !== "changes" || specId() !== undefined)}
            value={mode()}
            onValue={setMode}
          />
        </div>
        <Switch>
          <Match when={mode() === "edit"}>
            <Fields sketch={props.sketch} />
          </Match>
          <Match when={mode() === "changes"}>
            <SpecChanges diff={props.mission.diff} />
          </Match>
          <Match when={mode() === "read"}>
            <SpecText spec={asSpec(value())} />
            <div class="row wrap">
              <Labels of={value().labels} />
            </div>
          </Match>
        </Switch>
        <AdviceNote advice={advice()} />
        <Attachments
          projectId={projectId}
          ids={value().attachmentIds}
          onIds={(attachmentIds) => edit({ attachmentIds })}
        />
      </div>
      <div class="stack tight draft-foot">
        <Failure error={save.error()} />
        <div class="row wrap">
          <Show when={isDraft() || !isSaved()}>
            <Button
              kind={isReady() ? "primary" : undefined}
              disabled={!value().title.trim()}
              busy={save.isBusy()}
              onClick={() => save.run("todo")}
            >
              {label()}
            </Button>
          </Show>
          <Show when={isDraft() && !isSaved()}>
            <Button disabled={!value().title.trim()} onClick={() => save.run("draft")}>
              {t.explore.keep}
            </Button>
          </Show>
          <Show when={isStale()}>
            <Button kind="danger" onClick={() => save.run(wanted, true)}>
              {t.explore.overwrite}
            </Button>
          </Show>
          <Show when={isSaved() && spec.value}>
            {(saved) => (
              <>
                <Show when={saved().status === "todo"}>
                  <LinkButton
                    kind="primary"
                    href={paths.missions(projectId, t.cards.launchOf(mentionOf({ type: "spec", id: `${saved().id}` })))}
                  >
                    {t.explore.launchIt}
                  </LinkButton>
                </Show>
                <a class="link" href={paths.spec(projectId, saved().id)}>
                  {t.explore.savedAs(saved().id)}
                </a>
              </>
            )}
          </Show>
        </div>
      </div>
    </section>
  );
}
