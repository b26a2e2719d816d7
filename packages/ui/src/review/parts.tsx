import type { DeliveryView } from "@railyard/core/api";
import { For, Show } from "solid-js";
import { paths } from "../data/paths.ts";
import { DecisionBadge } from "../kit/looks.tsx";
import { t } from "../text/index.ts";

const words = t.repositories;

/** The deliveries of work in several repositories. */
export const Parts = (props: { delivery: DeliveryView }) => (
  <Show when={props.delivery.parts.length > 0}>
    <section class="card" aria-label={words.parts}>
      <h3 class="card-head">{words.parts}</h3>
      <ul class="rows">
        <For each={props.delivery.parts}>
          {(part) => (
            <li class="row">
              <Show
                when={part.deliveryId === props.delivery.deliveryId}
                fallback={
                  <a class="link medium truncate" href={paths.delivery({ ...props.delivery, ...part })}>
                    {part.repositoryName}
                  </a>
                }
              >
                <span class="medium truncate">{part.repositoryName}</span>
                <span class="faint small">{words.thisOne}</span>
              </Show>
              <span class="push">
                <DecisionBadge decision={part.decision} />
              </span>
            </li>
          )}
        </For>
        <li class="faint small">{words.partsHint}</li>
      </ul>
    </section>
  </Show>
);
