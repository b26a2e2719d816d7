import { useSearchParams } from "@solidjs/router";
import { Show } from "solid-js";
import { useQueryValue } from "../data/query.ts";
import { t } from "../text/index.ts";
import { Button } from "./button.tsx";

export const useBefore = () => useQueryValue("before")[0];

/** For a list that is paged from its newest row. */
export function Pager(props: { next: string | null }) {
  const [query, setQuery] = useSearchParams();
  return (
    <Show when={query.before ?? props.next}>
      <div class="row">
        <Button class="push" disabled={!query.before} onClick={() => setQuery({ before: null })}>
          {t.common.newest}
        </Button>
        <Button disabled={props.next === null} onClick={() => setQuery({ before: props.next })}>
          {t.common.older}
        </Button>
      </div>
    </Show>
  );
}
