import { ChevronRight, Menu } from "lucide";
import { createEffect, createSignal, For, type JSX } from "solid-js";
import { Button } from "../kit/button.tsx";
import { Icon } from "../kit/icon.tsx";
import { t } from "../text/index.ts";

const [pageTitle, setPageTitle] = createSignal("");
export { pageTitle };
/** On a phone, the sidebar is a drawer. */
export const [isDrawerOpen, setDrawerOpen] = createSignal(false);

interface PageProps {
  title: string;
  /** The pages above this one. */
  trail?: readonly (readonly [title: string, href: string])[];
  actions?: JSX.Element;
  /** `narrow` and `wide` are columns that scroll. A `full` page fills the window, and scrolls its own parts. */
  width?: "narrow" | "wide" | "full";
  children: JSX.Element;
}

export function Page(props: PageProps) {
  createEffect(() => setPageTitle(props.title));
  return (
    <>
      <header class="page-bar row">
        <Button
          class="narrow-only"
          kind="quiet"
          icon={Menu}
          label={t.shell.openMenu}
          onClick={() => setDrawerOpen(true)}
        />
        <For each={props.trail}>
          {([title, href]) => (
            <span class="row crumb wide-only">
              <a class="truncate" href={href}>
                {title || t.states.loading}
              </a>
              <Icon icon={ChevronRight} />
            </span>
          )}
        </For>
        <h1 class="truncate grow">{props.title || t.states.loading}</h1>
        {props.actions}
      </header>
      <div class="page-body" data-width={props.width ?? "narrow"} id="content" tabindex="0">
        <div class="page-column">{props.children}</div>
      </div>
    </>
  );
}
