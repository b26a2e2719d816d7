import { type AutopilotView, type GraphNode, type InboxItem, listSome, type SpecStanding } from "@railyard/core/api";
import { createMemo, createSignal, For, Show } from "solid-js";
import { paths } from "../data/paths.ts";
import { addressOf } from "../inbox/address.ts";
import { Button, LinkButton } from "../kit/button.tsx";
import { Cost } from "../kit/figures.tsx";
import { Icon } from "../kit/icon.tsx";
import { Message, Prose } from "../kit/prose.tsx";
import { t } from "../text/index.ts";
import { addressOfSpec } from "./address.ts";
import { standingLooks } from "./looks.tsx";
import { heldBy } from "./relations.ts";

const words = t.autopilot.report;
/** What needs a person comes first. */
const ORDER: SpecStanding[] = ["failed", "waiting", "running", "landing", "merged", "blocked", "queued", "cancelled"];
const FIRST_ROWS = 12;

interface Props {
  pilot: AutopilotView;
  /** What the inbox asks of a person for this spec. */
  askedOf: (spec: GraphNode) => InboxItem | undefined;
}

function Row(props: Props & { spec: GraphNode }) {
  const { projectId } = props.pilot;
  const needsPerson = () => props.spec.standing === "waiting" || props.spec.standing === "failed";
  const held = createMemo(() =>
    needsPerson() || props.spec.standing === "cancelled" ? heldBy(props.pilot.specs, props.spec.id) : [],
  );
  function action() {
    const { id, standing, runId, deliveryId } = props.spec;
    const asked = props.askedOf(props.spec);
    if (asked) return { title: t.inbox.actions[asked.action], href: addressOf(asked) };
    if (!deliveryId) return { title: words.openSpec, href: paths.spec(projectId, id) };
    const title = t.inbox.actions[standing === "failed" && runId ? "diagnose" : "review"];
    return { title, href: addressOfSpec(projectId, props.spec) };
  }
  return (
    <li class="pilot-row">
      <Icon {...standingLooks[props.spec.standing]} />
      <div class="stack grow">
        <a
          class="medium"
          href={needsPerson() ? paths.spec(projectId, props.spec.id) : addressOfSpec(projectId, props.spec)}
        >
          <span class="faint figure">{t.common.specNumber(props.spec.id)}</span> {props.spec.title}
        </a>
        <div class="soft">
          <Show when={props.spec.message}>{(message) => <Message text={message()} />}</Show>
          {/* With a delivery, the button leads to what this would say as a command. */}
          <Show when={!props.spec.deliveryId && props.spec.next}>{(next) => <Prose text={next()} />}</Show>
          <Show when={held().length > 0}>
            <p>{words.holds(listSome(held().map(t.common.specNumber)))}</p>
          </Show>
        </div>
      </div>
      <div class="facts">
        <Show when={props.spec.stackedOn}>{(id) => <span>{t.autopilot.graph.stackedOn(id())}</span>}</Show>
        <Show when={props.spec.prUrl?.match(/^https?:\/\/.*/)?.[0]}>
          {(url) => (
            <a class="link" href={url()} target="_blank" rel="noreferrer">
              {words.pullRequest}
            </a>
          )}
        </Show>
        <Show when={props.spec.cost.kind !== "none"}>
          <span>
            {t.autopilot.cost} <Cost of={props.spec.cost} />
          </span>
        </Show>
        <Show when={needsPerson()}>
          <LinkButton href={action().href} aria-label={`${action().title}: ${props.spec.title}`}>
            {action().title}
          </LinkButton>
        </Show>
      </div>
    </li>
  );
}

function Section(props: Props & { standing: SpecStanding }) {
  const [showsAll, setShowsAll] = createSignal(false);
  const specs = createMemo(() => {
    const { specs: all } = props.pilot;
    // A prerequisite that it does not run is no achievement of its own, but may be what holds it up.
    return all.filter(({ standing, inScope }) => standing === props.standing && (inScope || standing !== "merged"));
  });
  const title = t.autopilot.standings[props.standing];
  function showAll(list: Element | null) {
    setShowsAll(true);
    list?.children[FIRST_ROWS]?.querySelector("a")?.focus();
  }
  return (
    <Show when={specs().length > 0}>
      <section class="pilot-report" aria-label={title}>
        <h2 class="row">
          {title}
          <span class="faint medium">{specs().length}</span>
        </h2>
        <ul class="card rows">
          <For each={showsAll() ? specs() : specs().slice(0, FIRST_ROWS)}>
            {(spec) => <Row {...props} spec={spec} />}
          </For>
          <Show when={!showsAll() && specs().length > FIRST_ROWS}>
            <li>
              <Button kind="quiet" onClick={(event) => showAll(event.currentTarget.closest("ul"))}>
                {words.showAll(specs().length)}
              </Button>
            </li>
          </Show>
        </ul>
      </section>
    </Show>
  );
}

export const Report = (props: Props) => (
  <For each={ORDER}>{(standing) => <Section {...props} standing={standing} />}</For>
);
