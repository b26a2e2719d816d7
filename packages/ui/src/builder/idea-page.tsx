import { MAX_REQUEST_CHARACTERS } from "@railyard/core/api";
import { useNavigate } from "@solidjs/router";
import { Sparkles } from "lucide";
import { createSignal, For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { stored } from "../data/stored.ts";
import { Button } from "../kit/button.tsx";
import { AreaField, Form } from "../kit/fields.tsx";
import { Ago } from "../kit/figures.tsx";
import { Failure } from "../kit/states.tsx";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { type Writer, WriterChoice } from "./writer-choice.tsx";

const words = t.builder;

export default function IdeaPage() {
  const navigate = useNavigate();
  const [idea, setIdea] = stored("idea", "");
  const [writer, setWriter] = createSignal<Writer>({});
  const all = useAnswer("listBlueprints", () => ({}));
  const unfinished = () => all.value?.blueprints.filter(({ projectId }) => projectId === null) ?? [];
  const begin = useAction(
    async () => {
      const { id } = await api.startBlueprint({ ...writer(), idea: idea() });
      setIdea(null);
      navigate(paths.blueprint(id));
    },
    { inline: true },
  );
  return (
    <Page title={words.title} trail={[[t.shell.addProject, paths.newProject]]}>
      <Form onSubmit={begin.run}>
        <AreaField
          label={words.idea}
          hint={words.ideaHint}
          required
          rows={5}
          maxLength={MAX_REQUEST_CHARACTERS}
          placeholder={words.ideaExample}
          value={idea()}
          onValue={setIdea}
        />
        <WriterChoice value={writer()} onValue={setWriter} />
        <Failure error={begin.error()} />
        <div class="row">
          <Button type="submit" kind="primary" icon={Sparkles} busy={begin.isBusy()}>
            {words.begin}
          </Button>
        </div>
      </Form>
      <Show when={unfinished().length > 0}>
        <section class="stack" aria-label={words.unfinished}>
          <h2 class="eyebrow">{words.unfinished}</h2>
          <ul class="card rows">
            <For each={unfinished()}>
              {(blueprint) => (
                <li class="row">
                  <a class="link truncate grow" href={paths.blueprint(blueprint.id)}>
                    {blueprint.title}
                  </a>
                  <span class="faint small">
                    <Ago at={blueprint.updatedAt} />
                  </span>
                </li>
              )}
            </For>
          </ul>
        </section>
      </Show>
    </Page>
  );
}
