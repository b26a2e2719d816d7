import { For, type JSX } from "solid-js";

export interface Tab {
  id: string;
  href: string;
  title: string;
  extra?: JSX.Element;
}

/** Each has its own address, so they are links. */
export const Tabs = (props: { label: string; tabs: readonly Tab[]; current: string }) => (
  <nav class="tabs" aria-label={props.label}>
    <For each={props.tabs}>
      {(tab) => (
        <a href={tab.href} aria-current={tab.id === props.current ? "page" : undefined}>
          {tab.title}
          {tab.extra}
        </a>
      )}
    </For>
  </nav>
);
