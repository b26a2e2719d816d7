import type { ErrandItem } from "@railyard/core/api";
import { Sparkles } from "lucide";
import { createSignal, onCleanup, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { AreaField, Form, optionsOf, Segments } from "../kit/fields.tsx";
import { Failure } from "../kit/states.tsx";
import { ModelInput, ProviderSelect } from "../providers/provider-select.tsx";
import { useProviders } from "../providers/use-providers.ts";
import { t } from "../text/index.ts";

const words = t.agents;

type Mode = keyof typeof words.modes;
export type Reply = Extract<ErrandItem, { type: "result" }> & { isProposal: boolean };

/** Asks a model about the text as it stands in the editor, saved or not. Leaving the page ends the call. */
export function Assistant(props: { projectId: string; markdown: string; onReply: (reply: Reply) => void }) {
  const { projectId } = props;
  const providers = useProviders(() => projectId);
  const plan = useAnswer("planLaunch", () => ({ projectId }));
  const [chosen, setMode] = createSignal<Mode>("refine");
  const [text, setText] = createSignal("");
  const [provider, setProvider] = createSignal("");
  const [model, setModel] = createSignal("");
  const [progress, setProgress] = createSignal("");
  const mode = () => (props.markdown.trim() ? chosen() : "generate");
  let leaving: AbortController | undefined;
  onCleanup(() => leaving?.abort());

  const ask = useAction(
    async () => {
      const { markdown } = props;
      const request = { projectId, provider: provider() || undefined, model: model().trim() || undefined };
      const options = { signal: (leaving = new AbortController()).signal };
      const isProposal = mode() !== "try";
      const items = {
        generate: () => api.generateAgent({ ...request, description: text() }, options),
        refine: () => api.refineAgent({ ...request, markdown, request: text().trim() || undefined }, options),
        try: () => api.tryAgent({ ...request, markdown, task: text() }, options),
      }[mode()]();
      setProgress("");
      for await (const item of items)
        if (item.type === "progress") setProgress(item.text);
        else props.onReply({ ...item, isProposal });
    },
    { inline: true },
  );

  return (
    <section class="card" aria-label={words.assistant}>
      <div class="card-head">
        <h2>{words.assistant}</h2>
      </div>
      <Form class="card-body stack" onSubmit={ask.run}>
        <Show when={props.markdown.trim()}>
          <div class="row">
            <Segments label={words.assistant} options={optionsOf(words.modes)} value={mode()} onValue={setMode} />
          </div>
        </Show>
        <AreaField
          label={words.asks[mode()]}
          hint={words.paid}
          required={mode() !== "refine"}
          value={text()}
          onValue={setText}
        />
        <div class="part">
          <ProviderSelect
            aria-label={t.profiles.provider}
            providers={providers}
            inherited={plan.value?.settings.provider}
            value={provider()}
            onValue={(id) => (setProvider(id), setModel(""))}
          />
          <ModelInput
            aria-label={t.profiles.model}
            providers={providers}
            providerId={provider() || plan.value?.settings.provider}
            inherited={provider() ? null : plan.value?.settings.model}
            value={model()}
            onValue={setModel}
          />
        </div>
        <div class="row">
          <Button type="submit" icon={Sparkles} busy={ask.isBusy()}>
            {words.sends[mode()]}
          </Button>
          <Show when={ask.isBusy()}>
            <Button kind="quiet" onClick={() => leaving?.abort()}>
              {words.stop}
            </Button>
          </Show>
        </div>
        <Show when={ask.isBusy() && progress()}>
          <code class="faint small truncate">{progress()}</code>
        </Show>
        <Failure error={ask.error()} />
      </Form>
    </section>
  );
}
