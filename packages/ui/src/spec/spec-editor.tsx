import type { Spec } from "@railyard/core/api";
import { createSignal, Match, onMount, Show, Switch } from "solid-js";
import { Attachments } from "../attachments/attachments.tsx";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { stored } from "../data/stored.ts";
import { Button } from "../kit/button.tsx";
import { AreaField, Form, optionsOf, Segments, SelectField, TextField } from "../kit/fields.tsx";
import { Failure, Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { AdviceNote } from "./advice.tsx";
import { CriteriaEditor } from "./criteria-editor.tsx";
import { changesOf, type Draft, draftOf, fieldsOf, toMarkdown } from "./draft.ts";
import { RepositoryFields } from "./repository-fields.tsx";
import { SpecText } from "./spec-text.tsx";
import { useAdvice } from "./use-advice.ts";

type Mode = keyof typeof t.spec.modes;

/** Edits are kept in the browser until they are saved or discarded, so that leaving the page loses none. */
export const useEdits = (projectId: string, specId: number | "new") =>
  stored<{ draft: Draft; base: Draft } | null>(`spec.${projectId}.${specId}`, null);

export function SpecEditor(props: { projectId: string; spec?: Spec; onDone: (saved?: Spec) => void }) {
  const [edits, setEdits] = useEdits(props.projectId, props.spec?.id ?? "new");
  const wasRestored = edits() !== null;
  const base = edits()?.base ?? draftOf(props.spec);
  const draft = () => edits()?.draft ?? base;
  const edit = (fields: Partial<Draft>) => setEdits({ base, draft: { ...draft(), ...fields } });
  const advice = useAdvice(draft);
  const [isPreview, setPreview] = createSignal(false);
  const mode = (): Mode => (isPreview() ? "preview" : draft().markdown === null ? "fields" : "markdown");

  /** The server reads the Markdown, as it does a spec file. Text that was not edited is not read again. */
  async function leaveMarkdown() {
    const { markdown } = draft();
    if (markdown === null || markdown === toMarkdown(draft())) return edit({ markdown: null });
    const { priority, labels } = draft();
    const parsed = await api.parseSpec({ text: markdown });
    const { title, description, criteria } = draftOf(parsed);
    edit({
      title,
      description,
      criteria,
      priority: parsed.priority ?? priority,
      labels: parsed.labels?.join(", ") ?? labels,
      repositoryIds: parsed.repositoryIds ?? draft().repositoryIds,
      prerequisites: parsed.prerequisites?.join(", ") ?? draft().prerequisites,
      markdown: null,
    });
  }
  const switchTo = useAction(
    async (next: Mode) => {
      if (next === "markdown") edit({ markdown: draft().markdown ?? toMarkdown(draft()) });
      else await leaveMarkdown();
      setPreview(next === "preview");
    },
    { inline: true },
  );
  function finish(saved?: Spec) {
    props.onDone(saved);
    setEdits(null);
  }
  const save = useAction(
    async (status?: "draft") => {
      await leaveMarkdown();
      const { projectId, spec } = props;
      finish(
        await (spec
          ? api.updateSpec({ projectId, specId: spec.id, ...changesOf(draft(), base) })
          : api.createSpec({ projectId, ...fieldsOf(draft()), status })),
      );
    },
    { inline: true },
  );

  return (
    <Form class="with-aside" onSubmit={save.run}>
      <div class="stack spec-form">
        <Segments label={t.spec.editAs} options={optionsOf(t.spec.modes)} value={mode()} onValue={switchTo.run} />
        <Show when={wasRestored}>
          <Note>{t.spec.restored}</Note>
        </Show>
        <Show when={JSON.stringify(base) !== JSON.stringify(draftOf(props.spec))}>
          <Note tone="warn">{t.spec.changedMeanwhile}</Note>
        </Show>
        <Show when={props.spec?.status === "in_progress"}>
          <Note>{t.spec.running}</Note>
        </Show>
        <Switch>
          <Match when={mode() === "preview"}>
            <SpecText spec={draft()} />
          </Match>
          <Match when={mode() === "markdown"}>
            <AreaField
              label={t.spec.markdown}
              hint={t.spec.markdownHint}
              class="code tall"
              value={draft().markdown ?? ""}
              onValue={(markdown) => edit({ markdown })}
            />
          </Match>
          <Match when={mode() === "fields"}>
            <TextField
              label={t.spec.title}
              ref={(input) => onMount(() => input.focus())}
              required
              maxLength={200}
              placeholder={t.spec.titleExample}
              value={draft().title}
              onValue={(title) => edit({ title })}
            />
            <AreaField
              label={t.spec.description}
              hint={t.spec.descriptionHint}
              class="tall"
              value={draft().description}
              onValue={(description) => edit({ description })}
            />
            <CriteriaEditor value={draft().criteria} onValue={(criteria) => edit({ criteria })} />
          </Match>
        </Switch>
        <Attachments
          projectId={props.projectId}
          ids={draft().attachmentIds}
          onIds={(attachmentIds) => edit({ attachmentIds })}
        />
      </div>
      <div class="stack spec-form">
        <SelectField
          label={t.spec.priority}
          options={optionsOf(t.status.priority)}
          value={draft().priority}
          onValue={(priority) => edit({ priority: priority as Spec["priority"] })}
        />
        <RepositoryFields value={draft().repositoryIds} onValue={(repositoryIds) => edit({ repositoryIds })} />
        <TextField
          label={t.spec.labels}
          hint={t.spec.labelsHint}
          value={draft().labels}
          onValue={(labels) => edit({ labels })}
        />
        <TextField
          label={t.spec.prerequisites}
          hint={t.spec.prerequisitesHint}
          value={draft().prerequisites}
          onValue={(prerequisites) => edit({ prerequisites })}
        />
        <Failure error={save.error() ?? switchTo.error()} />
        <div class="row wrap">
          <Button type="submit" kind="primary" busy={save.isBusy()}>
            {props.spec ? t.common.save : t.spec.create}
          </Button>
          <Show when={!props.spec}>
            <Button onClick={(event) => event.currentTarget.form?.reportValidity() && save.run("draft")}>
              {t.writing.saveDraft}
            </Button>
          </Show>
          <Button onClick={() => finish()}>{edits() ? t.spec.discardEdits : t.common.cancel}</Button>
        </div>
        <AdviceNote advice={advice()} />
      </div>
    </Form>
  );
}
