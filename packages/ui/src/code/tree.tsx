import { File, FileSymlink, Folder as Closed, FolderGit2, FolderOpen } from "lucide";
import { createEffect, createSignal, For, Match, Show, Switch } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { visible } from "../diff/lines.ts";
import { Icon } from "../kit/icon.tsx";
import { Failure } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { useCodeAddress } from "./address.ts";
import { More } from "./parts.tsx";

interface Props {
  repositoryId: string;
  path: string;
  depth: number;
}

/** It opens by itself when a file within it is shown. Its entries are asked for each time that it opens. */
export function Folder(props: Props & { name: string }) {
  const open = useCodeAddress();
  const [isOpen, setOpen] = createSignal(false);
  createEffect(() => {
    const holds = props.path === "" || open.path()?.startsWith(`${props.path}/`);
    if (holds && open.repositoryId() === props.repositoryId) setOpen(true);
  });
  return (
    <li>
      <button
        type="button"
        class="code-row"
        style={{ "--depth": props.depth }}
        aria-expanded={isOpen()}
        onClick={() => setOpen(!isOpen())}
      >
        <Icon icon={props.path === "" ? FolderGit2 : isOpen() ? FolderOpen : Closed} tone="plain" />
        <span class="truncate">{props.name}</span>
      </button>
      <Show when={isOpen()}>
        <ul>
          <Listing repositoryId={props.repositoryId} path={props.path} depth={props.depth + 1} />
        </ul>
      </Show>
    </li>
  );
}

export function Listing(props: Props & { offset?: number }) {
  const open = useCodeAddress();
  const { repositoryId, offset, depth } = props;
  const address = { projectId: open.project.id(), repositoryId, path: props.path, offset };
  const folder = useAnswer("listFolder", () => address, { once: true, whole: true });
  const style = { "--depth": depth };
  return (
    <>
      <For each={folder.value?.entries}>
        {({ path, type }) => {
          const name = visible(path.slice(path.lastIndexOf("/") + 1));
          if (type === "folder") return <Folder repositoryId={repositoryId} path={path} name={name} depth={depth} />;
          if (type !== "file")
            return (
              <li class="code-row faint" style={style} title={t.code.types[type]}>
                <Icon icon={type === "link" ? FileSymlink : FolderGit2} label={t.code.types[type]} />
                <span class="truncate">{name}</span>
              </li>
            );
          const isOpen = () => open.path() === path && open.repositoryId() === repositoryId;
          return (
            <li>
              <a
                class="code-row"
                style={style}
                href={open.href({ repo: repositoryId, path })}
                title={path}
                aria-current={isOpen()}
              >
                <Icon icon={File} tone="plain" />
                <span class="truncate">{name}</span>
              </a>
            </li>
          );
        }}
      </For>
      <Switch>
        <Match when={folder.error}>
          <li>
            <Failure error={folder.error} />
          </li>
        </Match>
        <Match when={!folder.value || folder.value.total === 0}>
          <li class="code-row faint" style={style} aria-busy={!folder.value}>
            {folder.value ? t.code.emptyFolder : t.states.loading}
          </li>
        </Match>
        <Match when={folder.value?.nextOffset}>
          {(next) => (
            <More depth={depth}>
              <Listing {...props} offset={next()} />
            </More>
          )}
        </Match>
      </Switch>
    </>
  );
}
