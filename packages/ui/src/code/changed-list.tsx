import { createSignal, For, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { Icon } from "../kit/icon.tsx";
import { Loaded } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { useCodeAddress } from "./address.ts";
import { FileName, Gaps, outcomeLooks } from "./parts.tsx";

/** The files that runs have changed, latest first. A deleted one is found here. */
export function ChangedList(props: { offset: number }) {
  const { project, href, path, repositoryId } = useCodeAddress();
  const changed = useAnswer("listChangedFiles", () => ({ projectId: project.id(), offset: props.offset }), {
    rowKey: "path",
  });
  const [goesOn, setGoesOn] = createSignal(false);
  return (
    <Loaded answer={changed}>
      {(found) => (
        <>
          <Gaps of={props.offset === 0 ? found().partial : []} />
          <ul>
            <For each={found().files} fallback={<li class="code-row faint">{t.code.noneChanged}</li>}>
              {(file) => (
                <li>
                  <a
                    class="code-row"
                    href={href({ repo: file.repositoryId, path: file.path, view: "story" })}
                    aria-current={path() === file.path && repositoryId() === file.repositoryId}
                  >
                    <Icon {...outcomeLooks[file.outcome]} />
                    <FileName of={file} />
                    <span class="faint small figure push">
                      {file.outcome === "merged" ? t.diff.statuses[file.status] : t.code.outcomes[file.outcome]}
                    </span>
                  </a>
                </li>
              )}
            </For>
          </ul>
          <Show when={found().nextOffset}>
            {(next) => (
              <Show
                when={goesOn()}
                fallback={
                  <Button kind="quiet" onClick={() => setGoesOn(true)}>
                    {t.code.moreEntries}
                  </Button>
                }
              >
                <ChangedList offset={next()} />
              </Show>
            )}
          </Show>
        </>
      )}
    </Loaded>
  );
}
