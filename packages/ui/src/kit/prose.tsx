import { plainText } from "@railyard/core/api";
import { For, Show } from "solid-js";
import { formatMoment } from "../text/format.ts";
import { t } from "../text/index.ts";

const SPECIAL = /(`[^`\n]+`|\d{4}-\d\d-\d\dT[\d:.]+Z)/;

/** A message from the server. It is text, but for its `code`, and its times are the reader's own. */
export const Prose = (props: { text: string; class?: string }) => (
  <p class={`prose ${props.class ?? ""}`}>
    <For each={plainText(props.text).split(SPECIAL)}>
      {(part, index) =>
        index() % 2 === 0 ? part : part.startsWith("`") ? <code>{part.slice(1, -1)}</code> : formatMoment(part)
      }
    </For>
  </p>
);

/** What a program printed. It can be scrolled from the keyboard. */
export const Output = (props: { text: string }) => (
  <pre class="output" tabindex="0">
    {plainText(props.text)}
  </pre>
);

/** A message whose first line says what happened. The rest, which is mostly a program's output, is folded away. */
export function Message(props: { text: string }) {
  const parts = () => /^(.*)\n?([^]*)$/.exec(props.text.trim().replaceAll("\r", "")) ?? ["", props.text, ""];
  return (
    <>
      <Prose text={parts()[1] ?? ""} />
      <Show when={parts()[2]?.trim()}>
        {(rest) => (
          <details>
            <summary class="soft">{t.common.details}</summary>
            <Output text={rest()} />
          </details>
        )}
      </Show>
    </>
  );
}
