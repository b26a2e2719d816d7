import { type IconNode, Plus } from "lucide";
import { For, type JSX, Show } from "solid-js";
import { Button } from "../kit/button.tsx";
import { Empty } from "../kit/states.tsx";

/** What a section of the settings lists, below a line that says what these are and offers to add one. */
export const Listing = <Item,>(props: {
  words: { intro: string; add: string; empty: string };
  icon: IconNode;
  each: readonly Item[];
  onAdd: () => void;
  children: (item: Item) => JSX.Element;
}) => (
  <>
    <div class="row">
      <p class="faint grow">{props.words.intro}</p>
      <Button icon={Plus} onClick={() => props.onAdd()}>
        {props.words.add}
      </Button>
    </div>
    <Show when={props.each.length > 0} fallback={<Empty icon={props.icon} title={props.words.empty} />}>
      <ul class="card rows">
        <For each={props.each}>{(item) => props.children(item)}</For>
      </ul>
    </Show>
  </>
);
