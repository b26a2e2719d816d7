import type { WorkerView } from "@railyard/core/api";
import { Bot, Cpu, HardDrive, Plus, Server, Shield, ShieldOff } from "lucide";
import { createSignal, For, Show } from "solid-js";
import { attempt } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Badge, Labels } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Ago } from "../kit/figures.tsx";
import { Icon } from "../kit/icon.tsx";
import { runLooks } from "../kit/looks.tsx";
import { Empty, Loaded } from "../kit/states.tsx";
import { Group } from "../settings/group.tsx";
import type { Layer } from "../settings/layer.ts";
import { formatBytes } from "../text/format.ts";
import { t } from "../text/index.ts";
import { NewWorker } from "./new-worker.tsx";

const words = t.workers;
const TONES = { invited: "plain", online: "good", away: "warn", lost: "bad" } as const;

function remove({ name, busy, state }: WorkerView) {
  const isAtWork = busy > 0 && state !== "lost";
  confirm({
    title: words.removeTitle(name),
    does: words.removeDoes,
    cautions: isAtWork ? [words.removeBusy] : [],
    label: t.common.remove,
    kind: "danger",
    work: () => api.removeWorker({ name, force: isAtWork }),
  });
}

const Facts = (props: { worker: WorkerView }) => (
  <p class="facts small">
    <span>
      <Icon icon={Cpu} />
      {words.slots(props.worker.busy, props.worker.slots)}
    </span>
    <span>
      <Icon icon={Bot} label={words.providers} />
      {props.worker.providers.map(({ id }) => id).join(", ") || words.noProvider}
    </span>
    <span>
      <Icon icon={props.worker.sandbox ? Shield : ShieldOff} />
      {props.worker.sandbox ? words.sandboxed : words.unsandboxed}
    </span>
    <Show when={props.worker.freeDiskMb}>
      {(megabytes) => (
        <span>
          <Icon icon={HardDrive} />
          {words.free(formatBytes(megabytes() * 2 ** 20))}
        </span>
      )}
    </Show>
    <Show when={props.worker.state !== "online" && props.worker.lastSeenAt}>
      {(at) => (
        <span>
          {words.lastSeen} <Ago at={at()} />
        </span>
      )}
    </Show>
  </p>
);

function Row(props: { worker: WorkerView }) {
  const name = () => props.worker.name;
  const isDraining = () => props.worker.draining;
  return (
    <li class="stack tight">
      <div class="row wrap">
        <div class="row wrap grow">
          <span class="medium truncate">{name()}</span>
          <Badge tone={TONES[props.worker.state]}>{words.states[props.worker.state]}</Badge>
          <Show when={isDraining()}>
            <Badge>{props.worker.busy > 0 ? words.draining : words.drained}</Badge>
          </Show>
          <Labels of={props.worker.labels} />
        </div>
        <Button
          aria-label={(isDraining() ? words.undrainNamed : words.drainNamed)(name())}
          onClick={() => attempt(api.drainWorker({ name: name(), draining: !isDraining() }))}
        >
          {isDraining() ? words.undrain : words.drain}
        </Button>
        <Button aria-label={words.removeNamed(name())} onClick={() => remove(props.worker)}>
          {t.common.remove}
        </Button>
      </div>
      <Show when={props.worker.state !== "invited"}>
        <Facts worker={props.worker} />
      </Show>
      <Show when={props.worker.state === "lost" && props.worker.busy > 0}>
        <p class="soft small">{words.whileLost}</p>
      </Show>
      <For each={props.worker.runs}>
        {(run) => (
          <a class="row small" href={paths.run(run)}>
            <Icon {...runLooks[run.status]} label={t.status.run[run.status]} />
            <span class="truncate">{run.title}</span>
          </a>
        )}
      </For>
    </li>
  );
}

export function Workers(props: { layer: Layer }) {
  const list = useAnswer("listWorkers", () => ({}), { rowKey: "name" });
  const [isAdding, setAdding] = createSignal(false);
  return (
    <>
      <div class="row">
        <p class="soft grow">{words.intro}</p>
        <Button icon={Plus} onClick={() => setAdding(true)}>
          {words.add}
        </Button>
      </div>
      <Loaded answer={list}>
        {(found) => (
          <Show
            when={found().workers.length > 0}
            fallback={<Empty icon={Server} title={words.none} text={words.noneText} />}
          >
            <ul class="card rows">
              <For each={found().workers}>{(worker) => <Row worker={worker} />}</For>
            </ul>
            <p class="faint small">{words.scheduler(found().scheduler)}</p>
          </Show>
        )}
      </Loaded>
      <Group layer={props.layer} title={words.placing} names={["runOn", "workerLabels", "workerLostSeconds"]} />
      <Show when={isAdding()}>
        <NewWorker onClose={() => setAdding(false)} />
      </Show>
    </>
  );
}
