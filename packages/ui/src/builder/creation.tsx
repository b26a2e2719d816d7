import type { BlueprintView } from "@railyard/core/api";
import { FolderGit2 } from "lucide";
import { createSignal, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { Checkbox, Form, TextField } from "../kit/fields.tsx";
import { Failure, Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { FolderField } from "../welcome/folder-field.tsx";

const words = t.builder;

const slugOf = (name: string) => name.toLowerCase().replace(/\W+/g, "-").replace(/^-|-$/g, "");

const RemoteName = (props: { value: string; onValue: (name: string) => void }) => (
  <TextField label={words.remoteName} hint={words.remoteNameHint} {...props} class="code" required spellcheck={false} />
);

export function Creation(props: { blueprint: BlueprintView }) {
  const { blueprint } = props;
  const [folder, setFolder] = createSignal(blueprint.folder ?? "");
  const [isHosted, setHosted] = createSignal(blueprint.remote !== null);
  const [name, setName] = createSignal(blueprint.remote?.name ?? slugOf(blueprint.design.name));
  const create = useAction(
    () =>
      api.createProject({
        blueprintId: blueprint.id,
        folder: folder().trim(),
        remote: isHosted() ? { name: name().trim() } : null,
      }),
    { inline: true },
  );
  return (
    <Form class="card padded stack" onSubmit={create.run}>
      <Show when={blueprint.stage === "creating" && !create.isBusy()}>
        <Note tone="warn">{words.halfMade}</Note>
      </Show>
      <FolderField label={words.folder} hint={words.folderHint} value={folder()} onValue={setFolder} />
      <Checkbox checked={isHosted()} onValue={setHosted}>
        {words.onGitHub}
      </Checkbox>
      <Show when={isHosted()}>
        <RemoteName value={name()} onValue={setName} />
      </Show>
      <Failure error={create.error()} />
      <div class="row">
        <Button type="submit" kind="primary" icon={FolderGit2} busy={create.isBusy()}>
          {words.create}
        </Button>
      </div>
    </Form>
  );
}

/** For a project whose repository on the forge is still missing. */
export function Unpushed(props: { blueprintId: string; remote: NonNullable<BlueprintView["remote"]> }) {
  const [name, setName] = createSignal(props.remote.name);
  const finish = useAction(
    (remote: { forge: string; name: string } | null) => api.createProject({ blueprintId: props.blueprintId, remote }),
    { inline: true },
  );
  return (
    <Form class="card padded stack" onSubmit={() => finish.run({ forge: props.remote.forge, name: name().trim() })}>
      <h2 class="heading">{words.notPushed}</h2>
      <RemoteName value={name()} onValue={setName} />
      <Failure error={finish.error()} />
      <div class="row">
        <Button type="submit" busy={finish.isBusy()}>
          {words.push}
        </Button>
        <Button kind="quiet" onClick={() => finish.run(null)}>
          {words.stayLocal}
        </Button>
      </div>
    </Form>
  );
}
