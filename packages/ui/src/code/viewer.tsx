import { type CodeFile, isRefusal } from "@railyard/core/api";
import { EyeOff, FileX, Pencil } from "lucide";
import { createSignal, Match, Show, Switch } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { useQueryValue } from "../data/query.ts";
import { Button } from "../kit/button.tsx";
import { Empty, isMissing, Loaded } from "../kit/states.tsx";
import { useCommands } from "../shell/commands.ts";
import { formatBytes } from "../text/format.ts";
import { t } from "../text/index.ts";
import type { FileAddress } from "./address.ts";
import { useDraft } from "./drafts.ts";
import { Editor } from "./editor.tsx";
import { linesIn, Listing } from "./listing.tsx";

export function Viewer(props: { address: FileAddress; root: string; onStory: () => void }) {
  const { address } = props;
  const read = useAnswer("readCodeFile", () => address, { once: true, whole: true });
  const [saved, setSaved] = createSignal<CodeFile>();
  const [draft, setDraft] = useDraft(address);
  const [line] = useQueryValue("line");
  const file = () => saved() ?? read.value;
  let editButton: HTMLButtonElement | undefined;
  function edit() {
    const { text = "", hash } = file() ?? {};
    if (hash) setDraft({ text, hash, isChanged: false });
  }
  function close(latest: CodeFile | undefined) {
    if (latest) setSaved(latest);
    setDraft(undefined);
    editButton?.focus();
  }
  useCommands(() => [file() && !draft() && { title: t.common.edit, icon: Pencil, keys: "e", run: edit }]);
  const refusal = () => (isRefusal(read.error) && read.error.code.startsWith("file_") ? read.error : undefined);

  return (
    <Switch>
      <Match when={draft()}>
        {(begun) => <Editor address={address} root={props.root} draft={begun()} onDraft={setDraft} onClose={close} />}
      </Match>
      <Match when={file()}>
        {(found) => (
          <div class="card file">
            <div class="file-head row">
              <p class="facts small grow">
                <span>{t.code.lines(linesIn(found().text).length)}</span>
                <span class="wide-only">{formatBytes(found().bytes)}</span>
                <span>{t.code.encodings[found().encoding]}</span>
              </p>
              <Button ref={(button) => (editButton = button)} kind="quiet" icon={Pencil} onClick={edit}>
                {t.common.edit}
              </Button>
            </div>
            <Show when={found().text} fallback={<p class="file-note faint">{t.code.emptyFile}</p>}>
              <Listing path={address.path} text={found().text} marked={Number(line())} />
            </Show>
          </div>
        )}
      </Match>
      <Match when={refusal()}>
        {(error) => (
          <Empty
            icon={isMissing(error()) ? FileX : EyeOff}
            title={isMissing(error()) ? t.code.notThere : t.code.notShown}
            text={error().message}
          >
            <Show when={error().code !== "file_withheld"}>
              <Button onClick={() => props.onStory()}>{t.code.showStory}</Button>
            </Show>
          </Empty>
        )}
      </Match>
      <Match when={true}>
        <Loaded answer={read}>{() => null}</Loaded>
      </Match>
    </Switch>
  );
}
