import type { Project } from "@railyard/core/api";
import { Pencil, Plus, Trash2 } from "lucide";
import { createSignal, For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { useProject } from "../data/projects.ts";
import { Button } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { TextField } from "../kit/fields.tsx";
import { Menu } from "../kit/menu.tsx";
import { t } from "../text/index.ts";

type Repository = Project["repositories"][number];
const words = t.repositories;

/** Renames a repository, or without one adds another. */
function RepositoryDialog(props: { projectId: string; repository?: Repository; onClose: () => void }) {
  const [path, setPath] = createSignal("");
  const [name, setName] = createSignal(props.repository?.name ?? "");
  const save = useAction(
    async () => {
      const { projectId, repository } = props;
      await (repository
        ? api.renameRepository({ projectId, repositoryId: repository.id, name: name().trim() })
        : api.addRepository({ projectId, path: path().trim(), name: name().trim() || undefined }));
      props.onClose();
    },
    { inline: true },
  );
  return (
    <Dialog
      title={props.repository ? words.rename : words.add}
      submit={{ label: props.repository ? t.common.save : words.addIt }}
      action={save}
      onClose={props.onClose}
    >
      <Show when={!props.repository}>
        <TextField label={words.path} class="code" required value={path()} onValue={setPath} />
      </Show>
      <TextField
        label={words.name}
        hint={words.nameHint}
        required={Boolean(props.repository)}
        maxLength={60}
        value={name()}
        onValue={setName}
      />
    </Dialog>
  );
}

export function Repositories() {
  const project = useProject();
  const [opened, setOpened] = createSignal<{ repository?: Repository }>();
  const remove = ({ id, name }: Repository) =>
    confirm({
      title: words.removeTitle(name),
      does: words.removeDoes,
      label: words.remove,
      kind: "danger",
      work: () => api.removeRepository({ projectId: project.id(), repositoryId: id }),
    });
  return (
    <section class="card" aria-label={words.title}>
      <div class="card-head">
        <h3>{words.title}</h3>
        <Button class="push" icon={Plus} onClick={() => setOpened({})}>
          {words.add}
        </Button>
      </div>
      <ul class="rows">
        <For each={project.repositories()}>
          {(repository, index) => (
            <li class="row">
              <span class="medium">{repository.name}</span>
              <code class="faint truncate grow" title={repository.path}>
                {repository.path}
              </code>
              <Show when={index() === 0}>
                <span class="faint small">{words.primary}</span>
              </Show>
              <Menu
                label={words.actionsFor(repository.name)}
                items={[
                  { title: words.rename, icon: Pencil, run: () => setOpened({ repository }) },
                  index() > 0 && { title: words.remove, icon: Trash2, run: () => remove(repository) },
                ]}
              />
            </li>
          )}
        </For>
        <li class="faint small">{words.intro}</li>
      </ul>
      <Show when={opened()} keyed>
        {({ repository }) => (
          <RepositoryDialog projectId={project.id()} repository={repository} onClose={() => setOpened(undefined)} />
        )}
      </Show>
    </section>
  );
}
