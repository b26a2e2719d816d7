import type { Packet } from "@railyard/core/api";
import { ShieldAlert, ShieldCheck } from "lucide";
import { For, Show } from "solid-js";
import { CheckLine } from "../checks/check-result.tsx";
import { paths } from "../data/paths.ts";
import { Badge } from "../kit/badge.tsx";
import { optionsOf } from "../kit/fields.tsx";
import { Meter } from "../kit/meter.tsx";
import { Tiers } from "../run/tiers.tsx";
import { shortCommit } from "../text/format.ts";
import { t } from "../text/index.ts";
import { ExaminationFacts, Findings } from "./examination.tsx";

export const ProofBadge = (props: { head: Packet["delivery"]["head"]; isWeakened?: boolean }) => (
  <Show
    when={props.head?.proof === "verified"}
    fallback={
      <Badge tone="warn" icon={ShieldAlert}>
        {t.status.unverified}
      </Badge>
    }
  >
    <Badge tone={props.isWeakened ? "warn" : "good"} icon={props.isWeakened ? ShieldAlert : ShieldCheck}>
      {props.isWeakened ? t.review.proof.verifiedWeakly : t.status.verified}
    </Badge>
  </Show>
);

/** What the host has seen for itself. */
export function Proof(props: { packet: Packet }) {
  const words = t.review.proof;
  const seen = () => props.packet.proof["app-verified"];
  const delivery = () => props.packet.delivery;
  const claim = () => {
    const proof = delivery().head?.proof;
    return proof === "verified" || proof === "overridden" ? words[proof] : words.unverified;
  };
  const witness = () => delivery().head?.runId ?? delivery().runs.at(-1)?.runId;
  return (
    <section class="card">
      <div class="card-head">
        <h3 class="grow">{words.title}</h3>
        <ProofBadge head={delivery().head} isWeakened={Boolean(seen().examination?.weakened.length)} />
      </div>
      <div class="card-body stack">
        <p class="faint small">{claim()}</p>
        <Show when={seen().checks.length > 0}>
          <ul class="stack proof-checks">
            <For each={seen().checks}>
              {(check) => (
                <li class="row">
                  <CheckLine of={check} />
                </li>
              )}
            </For>
          </ul>
        </Show>
        <Show when={seen().commit}>
          {(commit) => (
            <dl class="properties tight small">
              <dt>{words.commit}</dt>
              <dd class="code" title={commit()}>
                {shortCommit(commit())}
              </dd>
              <Show when={seen().tree}>
                {(tree) => (
                  <>
                    <dt>{words.tree}</dt>
                    <dd class="code" title={tree()}>
                      {shortCommit(tree())}
                    </dd>
                  </>
                )}
              </Show>
              <dt>{words.tests}</dt>
              <dd>{words.testFiles(seen().testFiles.length)}</dd>
              <Show when={seen().checks.length > 0 && seen().examination}>
                {(found) => <ExaminationFacts of={found()} />}
              </Show>
              <Show when={delivery().runs.find(({ runId }) => runId === witness())?.strongRepair}>
                {(tiers) => <Tiers of={tiers()} />}
              </Show>
              <Show when={delivery().pullRequest}>
                {(pull) => (
                  <>
                    <dt>{words.forgeChecks}</dt>
                    <dd>{words.forgeStates[pull().checks]}</dd>
                  </>
                )}
              </Show>
            </dl>
          )}
        </Show>
        <Show when={seen().examination}>{(found) => <Findings of={found()} />}</Show>
        <Show when={witness()}>
          {(runId) => (
            <p class="small">
              <a class="link" href={paths.run({ projectId: delivery().projectId, runId: runId() }, "checks")}>
                {words.evidence}
              </a>
            </p>
          )}
        </Show>
      </div>
    </section>
  );
}

export const Score = (props: { score: NonNullable<Packet["proof"]["reviewer-score"]> }) => (
  <details class="card score">
    <summary class="row">
      <span class="grow">
        <strong>{t.review.score.title}</strong>
        <span class="faint small">{t.review.score.caveat}</span>
      </span>
      <span class="title figure">{props.score.score}</span>
    </summary>
    <dl class="properties tight small">
      <For each={optionsOf(t.review.score.aspects)}>
        {([aspect, name]) => (
          <>
            <dt>{name}</dt>
            <dd class="row">
              <Meter share={props.score.aspects[aspect] / 100} />
              <span class="figure">{props.score.aspects[aspect]}</span>
            </dd>
          </>
        )}
      </For>
    </dl>
  </details>
);
