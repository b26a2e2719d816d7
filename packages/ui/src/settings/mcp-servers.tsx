import type { McpServerView } from "@railyard/core/api";
import { CircleCheck, Plug, TriangleAlert } from "lucide";
import { createSignal, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, type Output as Answered, useAnswer } from "../data/api.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { AreaField, Checkbox, SelectField, TextField } from "../kit/fields.tsx";
import { Ago } from "../kit/figures.tsx";
import { Output } from "../kit/prose.tsx";
import { Loaded, Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { Group } from "./group.tsx";
import type { Layer } from "./layer.ts";
import { Listing } from "./listing.tsx";

const words = t.mcpServers;
const MAX_SHOWN_TOOLS = 40;
const LOOKS = {
  healthy: { tone: "good", icon: CircleCheck },
  degraded: { tone: "warn", icon: TriangleAlert },
  unchecked: {},
} as const;

function AddServer(props: { projectId: string; presets: Answered<"listMcpServers">["presets"]; onClose: () => void }) {
  const [preset, setPreset] = createSignal("");
  const [name, setName] = createSignal("");
  const [command, setCommand] = createSignal("");
  const [args, setArgs] = createSignal("");
  const [everywhere, setEverywhere] = createSignal(false);
  const [force, setForce] = createSignal(false);
  const add = useAction(
    async () => {
      const server = {
        command: command().trim(),
        args: args()
          .split("\n")
          .flatMap((line) => line.trim() || []),
      };
      const chosen = preset() ? { name: preset() } : { name: name().trim(), server };
      await api.addMcpServer({ projectId: props.projectId, ...chosen, everywhere: everywhere(), force: force() });
      props.onClose();
    },
    { inline: true },
  );
  return (
    <Dialog title={words.add} submit={{ label: words.submit }} action={add} onClose={props.onClose}>
      <SelectField
        label={words.kind}
        hint={props.presets.find((one) => one.name === preset())?.description}
        value={preset()}
        onValue={setPreset}
        options={[["", words.own], ...props.presets.map((one) => [one.name, one.name] as const)]}
      />
      <Show when={!preset()}>
        <TextField label={words.name} hint={words.nameHint} required maxLength={40} value={name()} onValue={setName} />
        <TextField
          label={words.command}
          class="code"
          required
          spellcheck={false}
          value={command()}
          onValue={setCommand}
        />
        <AreaField
          label={words.args}
          hint={words.argsHint}
          class="code"
          spellcheck={false}
          value={args()}
          onValue={setArgs}
        />
      </Show>
      <Checkbox checked={everywhere()} onValue={setEverywhere}>
        {words.everywhere}
      </Checkbox>
      <Checkbox checked={force()} onValue={setForce}>
        {words.force}
      </Checkbox>
      <Show when={add.isBusy()}>
        <Note role="status">{words.starting}</Note>
      </Show>
    </Dialog>
  );
}

function Server(props: { projectId: string; server: McpServerView }) {
  const address = () => ({ projectId: props.projectId, name: props.server.name });
  const status = () => props.server.health?.status ?? "unchecked";
  const check = useAction(() => api.checkMcpServer(address()));
  const remove = () =>
    confirm({
      title: words.removeTitle(props.server.name),
      does: words.removeDoes(props.server.everywhere),
      label: t.common.remove,
      kind: "danger",
      work: () => api.removeMcpServer(address()),
    });
  return (
    <li class="stack tight">
      <div class="row wrap">
        <span class="medium">{props.server.name}</span>
        <Badge {...LOOKS[status()]}>{words.health[status()]}</Badge>
        <Show when={props.server.everywhere}>
          <Badge>{t.common.allProjects}</Badge>
        </Show>
        <span class="faint">{props.server.health && <Ago at={props.server.health.checkedAt} />}</span>
        <span class="row push">
          <Button aria-label={words.checkOf(props.server.name)} busy={check.isBusy()} onClick={check.run}>
            {words.check}
          </Button>
          <Button aria-label={t.profiles.removeOne(props.server.name)} onClick={remove}>
            {t.common.remove}
          </Button>
        </span>
      </div>
      <Show when={!props.server.preset}>
        <code class="faint truncate">{[props.server.command, ...props.server.args].join(" ")}</code>
      </Show>
      <Show when={props.server.health}>
        {(health) => (
          <>
            <p class="prose soft">
              {health().problem
                ? words.problem(health().problem ?? "")
                : words.tools(health().tools.slice(0, MAX_SHOWN_TOOLS))}
            </p>
            <Show when={health().output}>{(text) => <Output text={text()} />}</Show>
          </>
        )}
      </Show>
    </li>
  );
}

export function McpServers(props: { layer: Layer }) {
  const projectId = props.layer.projectId ?? "";
  const list = useAnswer("listMcpServers", () => ({ projectId }), { rowKey: "name" });
  const [isAdding, setAdding] = createSignal(false);
  return (
    <Loaded answer={list}>
      {(found) => (
        <>
          <Listing words={words} icon={Plug} each={found().servers} onAdd={() => setAdding(true)}>
            {(server) => <Server projectId={projectId} server={server} />}
          </Listing>
          <Group layer={props.layer} title={words.check} names={["mcpStartSeconds"]} />
          <Show when={isAdding()}>
            <AddServer projectId={projectId} presets={found().presets} onClose={() => setAdding(false)} />
          </Show>
        </>
      )}
    </Loaded>
  );
}
