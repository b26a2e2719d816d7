import type { Profile, ProfileDefinition, ProfilePart } from "@railyard/core/api";
import { Copy, Plus, Trash2, Users } from "lucide";
import { createSignal, For, Show } from "solid-js";
import { api, useAnswer } from "../data/api.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Menu } from "../kit/menu.tsx";
import { Empty, Loaded } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { ProfileDialog } from "./profile-dialog.tsx";

const words = t.profiles;

const describe = ({ provider, model, effort, agent }: ProfilePart) =>
  [provider, model, effort && words.withEffort(effort), agent && words.playedAs(agent)].filter(Boolean).join(", ") ||
  words.asSettings;

const linesOf = (definition: ProfileDefinition) =>
  [
    [words.lead, definition] as const,
    ...Object.entries(definition.roles),
    ...definition.routing.map(
      (rule) => [words.routed(rule.labels.join(", ") || words.anyOther, rule.role), rule] as const,
    ),
    [words.fallback, definition.fallback] as const,
    [words.strongRepair, definition.strongRepair] as const,
  ].flatMap(([who, part]) => (part ? { who, text: describe(part) } : []));

export function ProfileList(props: { projectId: string }) {
  const { projectId } = props;
  const list = useAnswer("listProfiles", () => ({ projectId }), { rowKey: "name" });
  const [opened, setOpened] = createSignal<{ name?: string; definition?: ProfileDefinition }>();
  const remove = ({ name }: Profile) =>
    confirm({
      title: words.removeTitle(name),
      does: words.removeDoes,
      label: t.common.remove,
      kind: "danger",
      work: () => api.deleteProfile({ projectId, name }),
    });
  return (
    <>
      <div class="row">
        <p class="faint grow">{words.intro}</p>
        <Button kind="primary" icon={Plus} onClick={() => setOpened({})}>
          {words.new}
        </Button>
      </div>
      <Loaded answer={list}>
        {(found) => (
          <For each={found().profiles} fallback={<Empty icon={Users} title={words.empty} text={words.emptyText} />}>
            {(profile) => (
              <section class="card" aria-label={profile.name}>
                <div class="card-head">
                  <h3 class="truncate">{profile.name}</h3>
                  <Show when={found().usual === profile.name}>
                    <Badge tone="accent">{words.usual}</Badge>
                  </Show>
                  <span class="row push">
                    <Button onClick={() => setOpened({ ...profile })}>{t.common.edit}</Button>
                    <Menu
                      label={t.board.actionsFor(profile.name)}
                      items={[
                        {
                          title: words.duplicate,
                          icon: Copy,
                          run: () => setOpened({ definition: profile.definition }),
                        },
                        { title: t.common.remove, icon: Trash2, run: () => remove(profile) },
                      ]}
                    />
                  </span>
                </div>
                <div class="card-body stack tight">
                  <Show when={profile.definition.description}>{(text) => <p class="prose soft">{text()}</p>}</Show>
                  <dl class="properties tight">
                    <For each={linesOf(profile.definition)}>
                      {({ who, text }) => (
                        <>
                          <dt>{who}</dt>
                          <dd>{text}</dd>
                        </>
                      )}
                    </For>
                  </dl>
                </div>
              </section>
            )}
          </For>
        )}
      </Loaded>
      <Show when={opened()} keyed>
        {({ name, definition }) => (
          <ProfileDialog
            projectId={projectId}
            name={name}
            definition={definition}
            onClose={() => setOpened(undefined)}
          />
        )}
      </Show>
    </>
  );
}
