import { FolderTree } from "lucide";
import { createMemo, Show } from "solid-js";
import { paths } from "../data/paths.ts";
import { Empty } from "../kit/states.tsx";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { useCodeAddress } from "./address.ts";
import { Browser } from "./browser.tsx";
import { FilePane } from "./file-pane.tsx";
import "../diff/diff.css";
import "./code.css";

export default function CodePage() {
  const { project, path, repositoryId } = useCodeAddress();
  const file = createMemo(
    () => {
      const [repository, name] = [repositoryId(), path()];
      return repository && name ? { projectId: project.id(), repositoryId: repository, path: name } : undefined;
    },
    undefined,
    { equals: (a, b) => a?.repositoryId === b?.repositoryId && a?.path === b?.path },
  );
  return (
    <Page title={t.code.title} trail={[[project.name(), paths.board(project.id())]]} width="wide">
      <div class="explorer" classList={{ "has-file": file() !== undefined }}>
        <Browser />
        <Show
          when={file()}
          keyed
          fallback={
            <div class="wide-only">
              <Empty icon={FolderTree} title={t.code.choose} text={t.code.chooseHint} />
            </div>
          }
        >
          {(address) => <FilePane address={address} />}
        </Show>
      </div>
    </Page>
  );
}
