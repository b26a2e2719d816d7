import { createSignal, For, Show } from "solid-js";
import { attempt, useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { AreaField, Field, Form, TextInput } from "../kit/fields.tsx";
import { Prose } from "../kit/prose.tsx";
import { Failure, Loaded, Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { type Entry, entriesOf, fromText, type Schema } from "./entries.ts";
import { EntryDialog } from "./entry-form.tsx";

const words = t.settings.plugins;

function Install() {
  const [source, setSource] = createSignal("");
  const [config, setConfig] = createSignal("");
  const install = useAction(
    async () => {
      const given = fromText({ schema: {}, label: words.configure }, config()) as Record<string, unknown> | null;
      await api.addPlugin({ source: source().trim(), config: given ?? undefined });
      setSource("");
      setConfig("");
    },
    { inline: true },
  );
  return (
    <Form class="card padded stack" onSubmit={install.run}>
      <Field label={words.source} hint={words.intro}>
        {(control) => (
          <div class="row">
            <TextInput {...control} class="code" required spellcheck={false} value={source()} onValue={setSource} />
            <Button type="submit" busy={install.isBusy()}>
              {words.install}
            </Button>
          </div>
        )}
      </Field>
      <Failure error={install.error()} />
      <Show when={install.error() ?? config()}>
        <AreaField
          label={words.configure}
          hint={words.firstSettings}
          class="code"
          value={config()}
          onValue={setConfig}
        />
      </Show>
    </Form>
  );
}

export function Plugins() {
  const list = useAnswer("listPlugins", () => ({}));
  const [opened, setOpened] = createSignal<{ pluginId: string; entries: Entry[] }>();
  async function open(pluginId: string, schema: Schema) {
    setOpened({ pluginId, entries: entriesOf(schema, (await api.configurePlugin({ pluginId })).config) });
  }
  const remove = (pluginId: string) =>
    confirm({
      title: words.removeTitle(pluginId),
      does: words.removeDoes,
      label: t.common.remove,
      kind: "danger",
      work: () => api.removePlugin({ pluginId }),
    });
  return (
    <>
      <Install />
      <Loaded answer={list}>
        {(found) => (
          <ul class="card rows">
            <For each={found().plugins.toSorted((a, b) => Number(a.source === null) - Number(b.source === null))}>
              {(plugin) => (
                <li class="stack tight">
                  <div class="row">
                    <span class="medium">{plugin.id}</span>
                    <span class="faint truncate grow">{words.gives(plugin)}</span>
                    <Show when={plugin.source} fallback={<Badge>{words.builtIn}</Badge>}>
                      <Show when={plugin.configSchema}>
                        {(schema) => (
                          <Button onClick={() => attempt(open(plugin.id, schema()))}>{words.configure}</Button>
                        )}
                      </Show>
                      <Button onClick={() => remove(plugin.id)}>{t.common.remove}</Button>
                    </Show>
                  </div>
                  <Show when={plugin.source}>
                    <code class="faint truncate">{plugin.source}</code>
                  </Show>
                  <Show when={plugin.problem}>
                    {(problem) => (
                      <Note tone="bad">
                        <Prose text={problem()} />
                      </Note>
                    )}
                  </Show>
                </li>
              )}
            </For>
          </ul>
        )}
      </Loaded>
      <Show when={opened()} keyed>
        {({ pluginId, entries }) => (
          <EntryDialog
            title={words.settingsOf(pluginId)}
            entries={entries}
            save={(changes) => api.configurePlugin({ pluginId, changes })}
            onClose={() => setOpened(undefined)}
          />
        )}
      </Show>
    </>
  );
}
