import type { DryRun } from "@railyard/core/api";
import { FolderPlus } from "lucide";
import { For, Match, Show, Switch } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { LinkButton } from "../kit/button.tsx";
import { Output } from "../kit/prose.tsx";
import { Empty, Loaded, Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { KindIcon } from "./step-face.tsx";
import { TargetFields, useTarget } from "./target-fields.tsx";
import type { Editor } from "./use-editor.ts";

const words = t.dryRun;

const Passage = (props: { title: string; text: string | null }) => (
  <Show when={props.text}>
    {(text) => (
      <div class="stack tight">
        <h3 class="eyebrow">{props.title}</h3>
        <Output text={text()} />
      </div>
    )}
  </Show>
);

function StepPreview(props: { step: DryRun["steps"][number]; kindName: string | undefined }) {
  const { stepId, kind, title, agent, prompt, commands, variables, next } = props.step;
  const values = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
  return (
    <section class="card padded stack" aria-label={stepId}>
      <div class="row wrap">
        <KindIcon kind={kind} />
        <h2 class="truncate">{title ?? stepId}</h2>
        <span class="faint grow">{props.kindName}</span>
        <ul class="facts small">
          <For each={next}>{({ on, to }) => <li>{t.editor.route(on, to)}</li>}</For>
        </ul>
      </div>
      <Show when={agent}>
        {(one) => (
          <p class="soft prose">
            {words.agent(one().role, [one().provider, one().model, one().effort].filter(Boolean).join(", "))}
          </p>
        )}
      </Show>
      <Passage title={words.prompt} text={prompt} />
      <Passage title={words.commands} text={commands.join("\n")} />
      <Passage title={words.variables} text={values.join("\n")} />
    </section>
  );
}

/** What a launch of the loop would do, with the edits that are not yet saved. */
export function DryRunView(props: { editor: Editor }) {
  const { editor } = props;
  const target = useTarget();
  const shown = useAnswer(
    "dryRun",
    () => {
      const projectId = target.projectId();
      if (!projectId || editor.isChecking() || editor.problems().length > 0) return undefined;
      const { id: loopId, builtIn } = editor.loop();
      const spec = editor.takesSpec() ? target.specId() : undefined;
      return { projectId, loopId, spec, definition: builtIn ? undefined : editor.definition() };
    },
    { once: true, whole: true },
  );
  const nameOf = (kind: string) => editor.vocabulary().kinds.find((one) => one.kind === kind)?.name;
  return (
    <div class="dry-run">
      <div class="stack">
        <Note tone="good">{words.free}</Note>
        <Switch>
          <Match when={target.projects.answer.value && !target.projectId()}>
            <Empty icon={FolderPlus} title={t.loops.needsProject}>
              <LinkButton href={paths.newProject}>{t.shell.addProject}</LinkButton>
            </Empty>
          </Match>
          <Match when={editor.problems().length > 0}>
            <Note tone="bad">
              <p class="medium">{words.invalid}</p>
              <For each={editor.problems()}>{({ message }) => <p class="prose">{message}</p>}</For>
            </Note>
          </Match>
          <Match when={target.projectId()}>
            <TargetFields target={target} noSpec={editor.takesSpec() ? words.example : undefined} />
            <p class="faint small">{words.unknowns}</p>
            <Loaded answer={shown}>
              {(run) => (
                <For each={run().steps}>{(step) => <StepPreview step={step} kindName={nameOf(step.kind)} />}</For>
              )}
            </Loaded>
          </Match>
        </Switch>
      </div>
    </div>
  );
}
