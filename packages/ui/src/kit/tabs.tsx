import { For, onMount } from "solid-js";

interface Tab {
  id: string;
  href: string;
  title: string;
}

/** Each has its own address, so they are links. */
export const Tabs = (props: { label: string; tabs: readonly Tab[]; current: string }) => (
  <nav class="tabs" aria-label={props.label}>
    <For each={props.tabs}>
      {(tab) => (
        <a
          ref={(link) =>
            onMount(() => tab.id === props.current && link.parentElement?.scrollTo({ left: link.offsetLeft - 100 }))
          }
          href={tab.href}
          aria-current={tab.id === props.current ? "page" : undefined}
        >
          {tab.title}
        </a>
      )}
    </For>
  </nav>
);
