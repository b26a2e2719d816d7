import { clipStart } from "@railyard/core/api";
import { File } from "lucide";
import { For, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { visible } from "../diff/lines.ts";
import { Icon } from "../kit/icon.tsx";
import { Failure } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { useCodeAddress } from "./address.ts";
import { FileName, Gaps, More } from "./parts.tsx";

const FIRST_NAMES = 8;
/** More would push the match out of the column. */
const LEAD_CHARACTERS = 14;

function Found(props: { text: string; in: "names" | "text"; title: string }) {
  const { project, href, path: openPath, repositoryId: openRepository } = useCodeAddress();
  const query = () => ({ projectId: project.id(), text: props.text, in: props.in });
  const found = useAnswer("searchCode", query, { once: true, whole: true, keep: true });
  const files = () => found.value?.files ?? [];
  const first = props.in === "names" ? FIRST_NAMES : Infinity;
  const Rows = (rows: { from: number; to?: number }) => (
    <For each={files().slice(rows.from, rows.to)}>
      {(file) => {
        const at = (line?: number) => href({ repo: file.repositoryId, path: file.path, line });
        return (
          <li>
            <a
              class="code-row"
              href={at(file.lines[0]?.line)}
              aria-current={openPath() === file.path && openRepository() === file.repositoryId}
            >
              <Icon icon={File} tone="plain" />
              <FileName of={file} />
            </a>
            <For each={file.lines}>
              {({ line, text, start, end }) => (
                <a class="code-row code-hit" href={at(line)}>
                  <span class="faint figure">{line}</span>
                  <code class="truncate">
                    {visible(clipStart(text.slice(0, start), LEAD_CHARACTERS))}
                    <mark>{visible(text.slice(start, end))}</mark>
                    {visible(text.slice(end))}
                  </code>
                </a>
              )}
            </For>
          </li>
        );
      }}
    </For>
  );
  return (
    <section class="stack tight" aria-label={props.title} aria-busy={found.isFetching}>
      <h2 class="eyebrow">{props.title}</h2>
      <Failure error={found.error} />
      <Gaps of={found.value?.partial} />
      <ul>
        <Rows from={0} to={first} />
        <Show when={files().length > first}>
          <More>
            <Rows from={first} />
          </More>
        </Show>
        <Show when={files().length === 0 && !found.error}>
          <li class="code-row faint">{found.isFetching ? t.code.searching : t.code.noMatch}</li>
        </Show>
      </ul>
    </section>
  );
}

export const Results = (props: { text: string }) => (
  <div class="stack">
    <Found text={props.text} in="names" title={t.code.byName} />
    <Found text={props.text} in="text" title={t.code.inText} />
  </div>
);
