import type { ChecksOffer, DeliveryView } from "@railyard/core/api";
import { LoaderCircle, ShieldCheck } from "lucide";
import { For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Button, LinkButton } from "../kit/button.tsx";
import { optionsOf } from "../kit/fields.tsx";
import { Failure } from "../kit/states.tsx";
import { t } from "../text/index.ts";

const words = t.adoption;

/** The commands that could verify a delivery which was made without checks. */
export function Adoption(props: { delivery: DeliveryView }) {
  const { projectId, deliveryId } = props.delivery;
  const isUnproven = () => props.delivery.head !== null && props.delivery.head.proof !== "verified";
  const answer = useAnswer("getChecksOffer", () => (isUnproven() ? { projectId, deliveryId } : undefined));
  const adopt = useAction(({ id }: ChecksOffer) => api.adoptChecks({ projectId, deliveryId, offerId: id }), {
    inline: true,
  });
  return (
    <Show when={answer.value?.offer} fallback={<Failure error={answer.error} />}>
      {(offer) => (
        <section class="card padded stack" aria-label={words.title}>
          <h3 class="heading">{words.title}</h3>
          <p class="soft">{words.origin[offer().source]}</p>
          <dl class="properties tight">
            <For each={optionsOf(words.kinds)}>
              {([kind, name]) => (
                <For each={offer().commands[kind]}>
                  {(command) => (
                    <>
                      <dt>{name}</dt>
                      <dd class="prose">
                        <code>{command.run}</code> {command.cwd && words.inFolder(command.cwd)}
                      </dd>
                    </>
                  )}
                </For>
              )}
            </For>
          </dl>
          <Failure error={adopt.error()} />
          <div class="row">
            <Show
              when={offer().runId}
              fallback={
                <Button kind="primary" icon={ShieldCheck} busy={adopt.isBusy()} onClick={() => adopt.run(offer())}>
                  {offer().source === "project" ? words.verify : words.adopt}
                </Button>
              }
            >
              {(runId) => (
                <LinkButton icon={LoaderCircle} href={paths.run({ projectId, runId: runId() })}>
                  {words.verifying}
                </LinkButton>
              )}
            </Show>
          </div>
        </section>
      )}
    </Show>
  );
}
