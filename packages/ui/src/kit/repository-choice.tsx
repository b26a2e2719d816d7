import { Show } from "solid-js";
import { t } from "../text/index.ts";
import { type Options, Segments } from "./fields.tsx";

/** Nothing, unless there are several. */
export const RepositoryChoice = (props: { options: Options; value: string; onValue: (value: string) => void }) => (
  <Show when={props.options.length > 1}>
    <div class="row">
      <Segments label={t.repositories.one} {...props} />
    </div>
  </Show>
);
