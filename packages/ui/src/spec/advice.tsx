import type { Advice } from "@railyard/core/api";
import { Lightbulb } from "lucide";
import { Index, Show } from "solid-js";
import { Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";

export const AdviceNote = (props: { advice: readonly Advice[] }) => (
  <Show when={props.advice.length > 0}>
    <section class="advice" aria-label={t.writing.advice}>
      <Note icon={Lightbulb}>
        <p class="medium">{t.writing.advice}</p>
        <Index each={props.advice}>{(one) => <p class="soft">{one().message}</p>}</Index>
      </Note>
    </section>
  </Show>
);
