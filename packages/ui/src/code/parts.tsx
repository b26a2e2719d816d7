import type { Chapter } from "@railyard/core/api";
import { CircleSlash, CircleX, Eye, GitMerge, TriangleAlert } from "lucide";
import { createSignal, For, type ParentProps, Show } from "solid-js";
import { visible } from "../diff/lines.ts";
import type { Look } from "../kit/icon.tsx";
import { Prose } from "../kit/prose.tsx";
import { Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { useCodeAddress } from "./address.ts";

export const outcomeLooks: Record<Chapter["outcome"], Look> = {
  merged: { icon: GitMerge, tone: "special" },
  left_out: { icon: TriangleAlert, tone: "warn" },
  undecided: { icon: Eye, tone: "accent" },
  discarded: { icon: CircleSlash, tone: "plain" },
  failed: { icon: CircleX, tone: "bad" },
  cancelled: { icon: CircleSlash, tone: "plain" },
};

/** What an answer says that it lacks. */
export const Gaps = (props: { of: readonly string[] | undefined }) => (
  <Show when={props.of?.length}>
    <Note tone="warn" role="status">
      <For each={props.of}>{(gap) => <Prose text={gap} />}</For>
    </Note>
  </Show>
);

/** A row that gives way to further rows. */
export function More(props: ParentProps<{ depth?: number }>) {
  const [isShown, setShown] = createSignal(false);
  function show({ currentTarget }: { currentTarget: HTMLElement }) {
    currentTarget.parentElement?.previousElementSibling?.querySelector<HTMLElement>(".code-row")?.focus();
    setShown(true);
  }
  return (
    <Show when={!isShown()} fallback={props.children}>
      <li>
        <button type="button" class="code-row link" style={{ "--depth": props.depth }} onClick={show}>
          {t.code.moreEntries}
        </button>
      </li>
    </Show>
  );
}

/** Its own name first, so that a narrow column cuts the folder. */
export function FileName(props: { of: { repositoryName: string; path: string } }) {
  const { project } = useCodeAddress();
  const names = () => visible(props.of.path).split("/");
  const folder = () => [
    ...(project.repositories().length > 1 ? [props.of.repositoryName] : []),
    ...names().slice(0, -1),
  ];
  return (
    <span class="truncate" title={props.of.path}>
      {names().at(-1)} <span class="faint small">{folder().join("/")}</span>
    </span>
  );
}
