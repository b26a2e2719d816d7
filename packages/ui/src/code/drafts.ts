import { createSignal } from "solid-js";
import type { FileAddress } from "./address.ts";

/** With the hash of the file that it began from, so that one which has changed meanwhile is refused. */
export interface Draft {
  text: string;
  hash: string;
  isChanged: boolean;
}

const [drafts, setDrafts] = createSignal<Partial<Record<string, Draft>>>({});

addEventListener("beforeunload", (event) => {
  if (Object.values(drafts()).some((draft) => draft?.isChanged)) event.preventDefault();
});

/** An edit outlasts a visit to another file or page. */
export function useDraft({ repositoryId, path }: FileAddress) {
  const key = `${repositoryId}/${path}`;
  const setDraft = (draft: Draft | undefined) => void setDrafts((all) => ({ ...all, [key]: draft }));
  if (drafts()[key]?.isChanged === false) setDraft(undefined);
  return [() => drafts()[key], setDraft] as const;
}
