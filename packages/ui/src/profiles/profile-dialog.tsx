import { NO_PROFILE, type ProfileDefinition, routingFaults } from "@railyard/core/api";
import { ArrowUp, Plus, X } from "lucide";
import { createSignal, createUniqueId, For, type ParentProps, Show } from "solid-js";
import { createStore } from "solid-js/store";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { TextField, TextInput } from "../kit/fields.tsx";
import { Note } from "../kit/states.tsx";
import { useProviders } from "../providers/use-providers.ts";
import { t } from "../text/index.ts";
import { PartFields } from "./part-fields.tsx";
import { definitionOf, draftOf, partDraft } from "./profile-draft.ts";

const words = t.profiles;
/** Only suggestions: a loop may have any role. */
const ROLES = ["developer", "reviewer", "architect", "fixer", "resolver"];

const Group = (props: ParentProps<{ title: string; hint: string }>) => (
  <fieldset class="part-group stack tight">
    <legend>
      <span class="medium">{props.title}</span> <span class="faint small">{props.hint}</span>
    </legend>
    {props.children}
  </fieldset>
);

/** Without a name, it makes a new profile. */
export function ProfileDialog(props: {
  projectId: string;
  name?: string;
  definition?: ProfileDefinition;
  onClose: () => void;
}) {
  const { projectId } = props;
  const providers = useProviders(() => projectId);
  const plan = useAnswer("planLaunch", () => ({ projectId, profile: NO_PROFILE }));
  const agents = useAnswer("listAgents", () => ({ projectId }), { rowKey: "name" });
  const [name, setName] = createSignal(props.name ?? "");
  const [draft, setDraft] = createStore(draftOf(props.definition));
  const suggestions = createUniqueId();

  const lead = () => draft.lead.provider || plan.value?.settings.provider;
  const faults = () => {
    const roles = draft.roles.map(({ role }) => role.trim());
    const repeated = roles.filter((role, index) => role && roles.indexOf(role) < index);
    return [...repeated.map(words.twice), ...routingFaults(definitionOf(draft))];
  };
  const save = useAction(
    async () => {
      const profile = { projectId, name: name().trim(), definition: definitionOf(draft) };
      await (props.name === undefined ? api.createProfile(profile) : api.updateProfile(profile));
      props.onClose();
    },
    { inline: true },
  );

  const Single = (own: { of: "lead" | "fallback" | "strongRepair"; hint: string }) => (
    <Group title={words[own.of]} hint={own.hint}>
      <PartFields
        whose={words[own.of]}
        part={draft[own.of]}
        onChange={(fields) => setDraft(own.of, fields)}
        providers={providers}
        inherited={own.of === "lead" ? plan.value?.settings.provider : lead()}
        optional={own.of !== "lead"}
      />
    </Group>
  );

  const Parts = (own: { of: "roles" | "routing" }) => (
    <For each={draft[own.of]}>
      {(part, index) => {
        const isRule = own.of === "routing";
        const whose = () => (isRule ? words.rule : words.roleNumber)(index() + 1);
        const entry = () => (isRule ? draft.roles.find(({ role }) => role === part.role) : undefined);
        return (
          <div class="card part-card stack tight">
            <div class="row">
              <Show when={isRule}>
                <TextInput
                  aria-label={words.of(words.labels, whose())}
                  placeholder={words.labels}
                  value={part.labels}
                  onValue={(labels) => setDraft(own.of, index(), { labels })}
                />
              </Show>
              <TextInput
                aria-label={words.of(words.role, whose())}
                placeholder={words.role}
                required
                list={suggestions}
                value={part.role}
                onValue={(role) => setDraft(own.of, index(), { role })}
              />
              <Show when={isRule}>
                <Button
                  kind="quiet"
                  icon={ArrowUp}
                  label={words.moveUp(whose())}
                  disabled={index() === 0}
                  onClick={() => setDraft(own.of, (all) => all.toSpliced(index(), 1).toSpliced(index() - 1, 0, part))}
                />
              </Show>
              <Button
                kind="quiet"
                icon={X}
                label={words.removeOne(whose())}
                onClick={() => setDraft(own.of, (all) => all.toSpliced(index(), 1))}
              />
            </div>
            <PartFields
              whose={whose()}
              part={part}
              onChange={(fields) => setDraft(own.of, index(), fields)}
              providers={providers}
              inherited={entry()?.provider || lead()}
              agents={agents.value?.agents.map((agent) => agent.name) ?? []}
            />
          </div>
        );
      }}
    </For>
  );

  const freeRole = () => ROLES.find((one) => !draft.roles.some(({ role }) => role === one));
  return (
    <Dialog
      wide
      title={props.name === undefined ? words.new : words.editTitle(props.name)}
      submit={{ label: t.common.save, disabled: faults().length > 0 }}
      action={save}
      onClose={props.onClose}
    >
      <Show when={props.name === undefined}>
        <TextField label={words.name} hint={words.nameHint} required maxLength={64} value={name()} onValue={setName} />
      </Show>
      <TextField
        label={words.description}
        maxLength={500}
        value={draft.description}
        onValue={(description) => setDraft({ description })}
      />
      <Single of="lead" hint={words.leadHint} />
      <Group title={words.roles} hint={words.rolesHint}>
        <Parts of="roles" />
        <div class="row">
          <Button icon={Plus} onClick={() => setDraft("roles", draft.roles.length, partDraft({}, freeRole()))}>
            {words.addRole}
          </Button>
        </div>
      </Group>
      <Group title={words.routing} hint={words.routingHint}>
        <Parts of="routing" />
        <div class="row">
          <Button icon={Plus} onClick={() => setDraft("routing", draft.routing.length, partDraft({}, ROLES[0]))}>
            {words.addRule}
          </Button>
        </div>
      </Group>
      <Single of="fallback" hint={words.fallbackHint} />
      <Single of="strongRepair" hint={words.strongRepairHint} />
      <datalist id={suggestions}>
        <For each={ROLES}>{(role) => <option value={role} />}</For>
      </datalist>
      <Show when={faults().length > 0}>
        <Note tone="warn" role="status">
          <For each={faults()}>{(fault) => <p>{fault}</p>}</For>
        </Note>
      </Show>
    </Dialog>
  );
}
