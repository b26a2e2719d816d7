import { useNavigate, useParams } from "@solidjs/router";
import { Copy, Trash2 } from "lucide";
import { createSignal, For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, type Output as Answered, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { stored } from "../data/stored.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { TextField } from "../kit/fields.tsx";
import { Ago } from "../kit/figures.tsx";
import { Menu } from "../kit/menu.tsx";
import { Output } from "../kit/prose.tsx";
import { Failure, Loaded, Note } from "../kit/states.tsx";
import { toast } from "../kit/toast.tsx";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { AgentEditor } from "./agent-editor.tsx";

const words = t.agents;

type Address = { projectId: string; name: string };

function OldVersion(props: { address: Address; version: number; onClose: () => void }) {
  const address = { ...props.address, version: props.version };
  const old = useAnswer("getAgent", () => address, { whole: true });
  const restore = useAction(() => api.restoreAgent(address).then(props.onClose), { inline: true });
  return (
    <Dialog
      wide
      title={words.version(props.version)}
      submit={{ label: words.restore }}
      action={restore}
      onClose={props.onClose}
    >
      <Loaded answer={old}>{(found) => <Output text={found().markdown} />}</Loaded>
    </Dialog>
  );
}

function Duplicate(props: { address: Address; onClose: () => void }) {
  const navigate = useNavigate();
  const { projectId, name: copyOf } = props.address;
  const [name, setName] = createSignal(`${copyOf}-2`);
  const copy = useAction(
    async () => navigate(paths.agent(await api.createAgent({ projectId, copyOf, name: name().trim() }))),
    { inline: true },
  );
  return (
    <Dialog title={t.profiles.duplicate} submit={{ label: t.common.save }} action={copy} onClose={props.onClose}>
      <TextField
        label={t.profiles.name}
        hint={t.profiles.nameHint}
        required
        maxLength={64}
        value={name()}
        onValue={setName}
      />
    </Dialog>
  );
}

function Editing(props: { address: Address; agent: Answered<"getAgent"> }) {
  const { address } = props;
  const storageKey = `agent.${address.projectId}.${address.name}`;
  const [edit, setEdit] = stored<{ markdown: string; from: number } | null>(storageKey, null);
  const [opened, setOpened] = createSignal<number>();
  const markdown = () => edit()?.markdown ?? props.agent.markdown;
  const isEdited = () => markdown() !== props.agent.markdown;
  const save = useAction(
    async () => {
      if (!isEdited()) return;
      const sent = markdown();
      const { version } = await api.saveAgent({ ...address, markdown: sent, expectedVersion: props.agent.version });
      setEdit(markdown() === sent ? null : { markdown: markdown(), from: version });
      toast(t.common.saved);
    },
    { inline: true },
  );
  return (
    <>
      <AgentEditor
        projectId={address.projectId}
        storageKey={storageKey}
        markdown={markdown()}
        onMarkdown={(text) =>
          setEdit(text === props.agent.markdown ? null : { markdown: text, from: edit()?.from ?? props.agent.version })
        }
        onSubmit={save.run}
        below={
          <>
            <Show when={isEdited() && edit()?.from !== props.agent.version}>
              <Note tone="warn">{words.overtaken(props.agent.version)}</Note>
            </Show>
            <Failure error={save.error()} />
            <div class="row wrap">
              <Button type="submit" kind="primary" disabled={!isEdited()} busy={save.isBusy()}>
                {words.saveVersion}
              </Button>
              <Show when={isEdited()}>
                <Button kind="quiet" onClick={() => setEdit(null)}>
                  {words.discard}
                </Button>
              </Show>
              <span class="faint truncate push">
                {props.agent.usedBy.length > 0 && words.usedBy(props.agent.usedBy)}
              </span>
            </div>
          </>
        }
        aside={
          <section class="card" aria-label={words.versions}>
            <div class="card-head">
              <h2>{words.versions}</h2>
            </div>
            <ul class="rows">
              <For each={props.agent.versions}>
                {({ version, createdAt }) => (
                  <li class="row">
                    <button type="button" class="link" onClick={() => setOpened(version)}>
                      {words.version(version)}
                    </button>
                    <Show when={version === props.agent.version}>
                      <Badge>{words.current}</Badge>
                    </Show>
                    <span class="faint push">
                      <Ago at={createdAt} />
                    </span>
                  </li>
                )}
              </For>
            </ul>
          </section>
        }
      />
      <Show when={opened()} keyed>
        {(version) => <OldVersion address={address} version={version} onClose={() => setOpened(undefined)} />}
      </Show>
    </>
  );
}

function Agent(props: { name: string }) {
  const navigate = useNavigate();
  const project = useProject();
  const address = { projectId: project.id(), name: props.name };
  const agent = useAnswer("getAgent", () => address, { whole: true });
  const [isCopying, setCopying] = createSignal(false);
  const list = paths.profiles(address.projectId, "agents");
  const remove = () =>
    confirm({
      title: words.removeTitle(address.name),
      does: words.removeDoes,
      label: t.common.remove,
      kind: "danger",
      work: () => api.deleteAgent(address).then(() => navigate(list)),
    });
  return (
    <Page
      title={address.name}
      width="wide"
      trail={[
        [project.name(), paths.board(address.projectId)],
        [t.profiles.tabs.agents, list],
      ]}
      actions={
        <Menu
          label={t.common.more}
          items={[
            { title: t.profiles.duplicate, icon: Copy, run: () => setCopying(true) },
            { title: t.common.remove, icon: Trash2, run: remove },
          ]}
        />
      }
    >
      <Loaded answer={agent}>{(found) => <Editing address={address} agent={found()} />}</Loaded>
      <Show when={isCopying()}>
        <Duplicate address={address} onClose={() => setCopying(false)} />
      </Show>
    </Page>
  );
}

export default function AgentPage() {
  const params = useParams();
  return (
    <Show when={params.name} keyed>
      {(name) => <Agent name={name} />}
    </Show>
  );
}
