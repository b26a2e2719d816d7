import { DropdownMenu } from "@kobalte/core/dropdown-menu";
import { Ellipsis, type IconNode } from "lucide";
import { For, Show } from "solid-js";
import { Icon } from "./icon.tsx";

export interface MenuItem {
  title: string;
  icon?: IconNode;
  disabled?: boolean;
  run: () => void;
}

export function Menu(props: {
  label: string;
  items: readonly (MenuItem | false | null | undefined)[];
  icon?: IconNode;
}) {
  let chosen: MenuItem | undefined;
  // An item may open a dialog, which has to come after the menu has given the focus back.
  const afterClosing = () => {
    setTimeout(chosen?.run ?? (() => {}));
    chosen = undefined;
  };
  return (
    <DropdownMenu modal={false} placement="bottom-end" gutter={4}>
      <DropdownMenu.Trigger class="button quiet square" aria-label={props.label} title={props.label}>
        <Icon icon={props.icon ?? Ellipsis} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal mount={document.querySelector("main") ?? undefined}>
        <DropdownMenu.Content class="menu" onCloseAutoFocus={afterClosing}>
          <For each={props.items.flatMap((item) => item || [])}>
            {(item) => (
              <DropdownMenu.Item class="menu-item" disabled={item.disabled} onSelect={() => (chosen = item)}>
                <Show when={item.icon}>{(icon) => <Icon icon={icon()} />}</Show>
                <span class="truncate">{item.title}</span>
              </DropdownMenu.Item>
            )}
          </For>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu>
  );
}
