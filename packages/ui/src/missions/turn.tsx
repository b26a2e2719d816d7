import type { LogEntry } from "@railyard/core/api";
import { LoaderCircle } from "lucide";
import { createEffect, createSignal, For, onCleanup, Show } from "solid-js";
import { api } from "../data/api.ts";
import { connection } from "../data/connection.ts";
import { Cost } from "../kit/figures.tsx";
import { Icon } from "../kit/icon.tsx";
import { Markdown } from "../kit/markdown.tsx";
import { Output, Prose } from "../kit/prose.tsx";
import { Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { entryAddress, type EntryProps } from "./entry.ts";

const MAX_SHOWN = 500;

/** What the turn has said and done, as it comes. */
function Activity(props: EntryProps<"turn"> & { withResults?: boolean }) {
  const [entries, setEntries] = createSignal<LogEntry[]>([]);
  let after = 0;
  async function read(signal: AbortSignal) {
    for await (const entry of api.readTurn({ ...entryAddress(props), after }, { signal })) {
      after = entry.id;
      if (props.withResults || entry.type !== "tool_result") setEntries((all) => [...all.slice(-MAX_SHOWN), entry]);
    }
  }
  createEffect(() => {
    if (connection() === "lost") return;
    const leaving = new AbortController();
    onCleanup(() => leaving.abort());
    // The turn's end is stored, and is shown whatever becomes of this stream.
    read(leaving.signal).catch(() => {});
  });
  return (
    <div class="stack tight">
      <For each={entries()}>
        {({ type, text }) =>
          type === "text" ? (
            <Markdown text={text} />
          ) : type === "tool_result" ? (
            <Output text={text} />
          ) : (
            <code class="faint small truncate">{text}</code>
          )
        }
      </For>
    </div>
  );
}

export function Turn(props: EntryProps<"turn">) {
  const [isOpen, setOpen] = createSignal(false);
  const speaker = () => (props.entry.isBriefing ? t.missions.briefing : t.missions.assistant);
  return (
    <article class="stack tight" aria-label={speaker()}>
      <p class="facts small">
        <span class="medium">{speaker()}</span>
        <Show when={props.entry.provider}>
          <span>{[props.entry.provider, props.entry.model].join(" ")}</span>
        </Show>
        <Show when={props.entry.state !== "running" && props.entry.cost.kind !== "none"}>
          <Cost of={props.entry.cost} />
        </Show>
      </p>
      <Show
        when={props.entry.state !== "running"}
        fallback={
          <>
            <Activity {...props} />
            <p class="row faint" role="status">
              <Icon icon={LoaderCircle} spin />
              {t.missions.thinking}
            </p>
          </>
        }
      >
        <Show when={props.entry.toolUses > 0}>
          <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
            <summary class="faint small">{t.missions.steps(props.entry.toolUses)}</summary>
            <Show when={isOpen()}>
              <div class="quote">
                <Activity {...props} withResults />
              </div>
            </Show>
          </details>
        </Show>
        <Markdown text={props.entry.text} />
        <Show when={props.entry.changed.length > 0}>
          <p class="faint small">
            {t.explore.changed(props.entry.changed.map((field) => t.explore.fields[field]).join(", "))}
          </p>
        </Show>
        <Show when={props.entry.state === "stopped"}>
          <Note>{t.missions.stopped}</Note>
        </Show>
        <Show when={props.entry.problem}>
          {(problem) => (
            <Note tone={props.entry.state === "failed" ? "bad" : "warn"}>
              <Prose text={problem()} />
            </Note>
          )}
        </Show>
      </Show>
    </article>
  );
}
