import type { Tier, TokenView } from "@railyard/core/api";
import { Plus } from "lucide";
import { createSignal, For, Show } from "solid-js";
import { attempt, useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { Labels } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { Checkbox, optionsOf, TextField } from "../kit/fields.tsx";
import { Ago } from "../kit/figures.tsx";
import { Prose } from "../kit/prose.tsx";
import { Secret } from "../kit/secret.tsx";
import { Loaded } from "../kit/states.tsx";
import { t } from "../text/index.ts";

const words = t.settings.tokens;

function NewToken(props: { onClose: () => void }) {
  const [name, setName] = createSignal("");
  const [tiers, setTiers] = createSignal<Tier[]>(["read"]);
  const [isAgent, setAgent] = createSignal(false);
  const given = () => tiers().filter((tier) => !isAgent() || tier !== "admin");
  const [secret, setSecret] = createSignal<string>();
  const create = useAction(
    async () => setSecret((await api.createToken({ name: name(), tiers: given(), agent: isAgent() })).secret),
    {
      inline: true,
    },
  );
  return (
    <Show
      when={secret()}
      fallback={
        <Dialog
          title={words.create}
          submit={{ label: words.make, disabled: given().length === 0 }}
          action={create}
          onClose={props.onClose}
        >
          <TextField label={words.name} required maxLength={100} value={name()} onValue={setName} />
          <fieldset class="stack" aria-label={words.tiersTitle}>
            <For each={optionsOf(words.tiers)}>
              {([tier, meaning]) => (
                <Checkbox
                  checked={given().includes(tier)}
                  disabled={isAgent() && tier === "admin"}
                  onValue={(on) => setTiers(on ? [...tiers(), tier] : tiers().filter((other) => other !== tier))}
                >
                  <span class="medium">{tier}</span> <span class="faint">{meaning}</span>
                </Checkbox>
              )}
            </For>
          </fieldset>
          <Checkbox checked={isAgent()} onValue={setAgent}>
            {words.forAgent}
          </Checkbox>
        </Dialog>
      }
    >
      {(text) => (
        <Dialog title={words.made(name())} onClose={props.onClose}>
          <Secret text={text()} note={words.once} />
        </Dialog>
      )}
    </Show>
  );
}

const revoke = ({ id, name }: TokenView) =>
  confirm({
    title: words.revokeTitle(name),
    does: words.revokeDoes,
    label: words.revoke,
    kind: "danger",
    work: () => api.revokeToken({ tokenId: id }),
  });

function Grants(props: { token: TokenView }) {
  function grant(tier: Tier, on: boolean) {
    const { id: tokenId, tiers } = props.token;
    attempt(api.setTokenTiers({ tokenId, tiers: on ? [...tiers, tier] : tiers.filter((other) => other !== tier) }));
  }
  return (
    <fieldset class="stack tight" aria-label={words.tiersOf(props.token.name)}>
      <For each={optionsOf(words.agentTiers)}>
        {([tier, meaning]) => (
          <Checkbox
            checked={props.token.tiers.includes(tier)}
            disabled={props.token.tiers.every((held) => held === tier)}
            onValue={(on) => grant(tier, on)}
          >
            <span class="medium">{tier}</span> <span class="faint">{meaning}</span>
          </Checkbox>
        )}
      </For>
    </fieldset>
  );
}

const TokenList = (props: { title: string; tokens: TokenView[]; none?: string }) => (
  <section class="card">
    <h3 class="card-head">{props.title}</h3>
    <ul class="rows">
      <For
        each={props.tokens}
        fallback={
          <li class="faint">
            <Prose text={props.none ?? words.none} />
          </li>
        }
      >
        {(token) => (
          <li class="stack">
            <div class="row">
              <div class="row wrap grow">
                <span class="medium truncate">{token.name}</span>
                <Show when={token.kind === "token"}>
                  <Labels of={token.tiers} />
                </Show>
                <span class="faint small push">
                  <Show when={token.lastUsedAt} fallback={words.neverUsed}>
                    {(at) => (
                      <>
                        {words.lastUsed} <Ago at={at()} />
                      </>
                    )}
                  </Show>
                </span>
              </div>
              <Button aria-label={words.revokeNamed(token.name)} onClick={() => revoke(token)}>
                {words.revoke}
              </Button>
            </div>
            <Show when={token.kind === "agent"}>
              <Grants token={token} />
            </Show>
          </li>
        )}
      </For>
    </ul>
  </section>
);

export function Tokens() {
  const list = useAnswer("listTokens", () => ({}));
  const [isCreating, setCreating] = createSignal(false);
  return (
    <>
      <div class="row">
        <p class="soft grow">{words.intro}</p>
        <Button icon={Plus} onClick={() => setCreating(true)}>
          {words.create}
        </Button>
      </div>
      <Loaded answer={list}>
        {(found) => (
          <>
            <TokenList
              title={words.agents}
              none={words.noAgents}
              tokens={found().tokens.filter(({ kind }) => kind === "agent")}
            />
            <TokenList title={words.named} tokens={found().tokens.filter(({ kind }) => kind === "token")} />
            <TokenList title={words.browsers} tokens={found().tokens.filter(({ kind }) => kind === "session")} />
          </>
        )}
      </Loaded>
      <Show when={isCreating()}>
        <NewToken onClose={() => setCreating(false)} />
      </Show>
    </>
  );
}
