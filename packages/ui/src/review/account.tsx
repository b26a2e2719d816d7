import type { Packet } from "@railyard/core/api";
import { CircleAlert, CircleCheck, CircleDashed, CircleX } from "lucide";
import { For, type ParentProps, Show } from "solid-js";
import { Badge } from "../kit/badge.tsx";
import { Icon, type Look } from "../kit/icon.tsx";
import { Markdown } from "../kit/markdown.tsx";
import { Prose } from "../kit/prose.tsx";
import { Quote } from "../kit/quote.tsx";
import { t } from "../text/index.ts";

type Criteria = Packet["specs"][number]["criteria"];

const LOOKS: Record<Criteria[number]["status"], Look> = {
  met: { icon: CircleCheck, tone: "good" },
  exception: { icon: CircleAlert, tone: "warn" },
  blocked: { icon: CircleX, tone: "bad" },
  pending: { icon: CircleX, tone: "bad" },
  unreviewed: { icon: CircleDashed, tone: "plain" },
};

function Asked(props: ParentProps<{ title: string; criteria: Criteria; missing?: boolean }>) {
  const count = (status: string) => props.criteria.filter((criterion) => criterion.status === status).length;
  return (
    <section class="card">
      <div class="card-head">
        <h3 class="truncate grow">{props.title}</h3>
        <Show when={!props.missing} fallback={<Badge tone="bad">{t.review.notDelivered}</Badge>}>
          <span class="faint small figure wide-only">
            {count("unreviewed") === props.criteria.length
              ? t.review.unreviewed
              : t.review.tally(count("met"), props.criteria.length)}
          </span>
        </Show>
      </div>
      <ul class="rows">
        <For each={props.criteria}>
          {(criterion) => (
            <li class="verdict">
              <Icon {...LOOKS[criterion.status]} label={t.review.criterion[criterion.status]} />
              <div>
                <Prose text={criterion.text} />
                <Show when={criterion.evidence}>{(evidence) => <Prose class="faint small" text={evidence()} />}</Show>
              </div>
            </li>
          )}
        </For>
        {props.children}
      </ul>
    </section>
  );
}

/** What was asked, and what the agents say of it. */
export function Account(props: { packet: Packet }) {
  const reported = () => props.packet.proof["ai-reported"];
  return (
    <>
      <For each={props.packet.specs}>
        {(spec) => (
          <Asked
            title={`${t.common.specNumber(spec.id)} ${spec.title}`}
            criteria={spec.criteria}
            missing={!spec.delivered && props.packet.variant === "partial"}
          >
            <Show when={spec.description}>
              <li>
                <details>
                  <summary class="faint">{t.review.spec}</summary>
                  <Markdown text={spec.description} />
                </details>
              </li>
            </Show>
          </Asked>
        )}
      </For>
      <Show when={props.packet.requests.length > 0}>
        <Asked title={t.review.requests} criteria={props.packet.requests} />
      </Show>
      <Show when={props.packet.delivery.openComments.length > 0}>
        <section class="card">
          <h3 class="card-head">{t.review.forgeComments}</h3>
          <ul class="rows">
            <For each={props.packet.delivery.openComments}>
              {(comment) => (
                <li>
                  <p class="faint small">
                    {comment.author} <code>{[comment.path, comment.line].filter(Boolean).join(":")}</code>
                  </p>
                  <Prose text={comment.body} />
                </li>
              )}
            </For>
          </ul>
        </section>
      </Show>
      <Show when={reported().summary}>
        {(summary) => (
          <Quote by={t.review.agentSays}>
            <Markdown text={summary()} />
          </Quote>
        )}
      </Show>
      <Show when={reported().review}>
        {(summary) => (
          <Quote by={t.review.reviewerSays}>
            <Markdown text={summary()} />
            <For each={reported().findings}>{(finding) => <Prose text={finding} />}</For>
          </Quote>
        )}
      </Show>
    </>
  );
}
