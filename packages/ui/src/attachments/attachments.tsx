import { type Attachment, attachmentExtensions, MAX_ATTACHMENTS } from "@railyard/core/api";
import { Download, FileText, Image, Paperclip, X } from "lucide";
import { createSignal, For, Show } from "solid-js";
import { Portal } from "solid-js/web";
import { attempt, useAction } from "../data/action.ts";
import { useAnswer } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { Icon } from "../kit/icon.tsx";
import { Failure, Loaded } from "../kit/states.tsx";
import { formatBytes } from "../text/format.ts";
import { t } from "../text/index.ts";
import { download, upload } from "./transfer.ts";
import "./attachments.css";

const words = t.attachments;

const isImage = ({ mediaType }: Attachment) => mediaType.startsWith("image/");

function Preview(props: { of: Attachment; onClose: () => void }) {
  const address = { projectId: props.of.projectId, attachmentId: props.of.id };
  const answer = useAnswer("getAttachment", () => address, { whole: true, once: true });
  return (
    <Dialog title={props.of.name} wide onClose={props.onClose}>
      <Loaded answer={answer}>
        {(file) => (
          <img class="attached-image" alt={file().name} src={`data:${file().mediaType};base64,${file().content}`} />
        )}
      </Loaded>
    </Dialog>
  );
}

/** Lists a project's attachments by their ids. With `onIds`, files can be added and taken off. */
export function Attachments(props: { projectId: string; ids: readonly string[]; onIds?: (ids: string[]) => unknown }) {
  const all = useAnswer("listAttachments", () => (props.ids.length > 0 ? { projectId: props.projectId } : undefined));
  const listed = () => props.ids.flatMap((id) => all.value?.attachments.find((one) => one.id === id) ?? []);
  const [shown, setShown] = createSignal<Attachment>();
  let picker: HTMLInputElement | undefined;

  const add = useAction(
    async (files: File[]) => {
      if (props.ids.length + files.length > MAX_ATTACHMENTS) throw new Error(words.tooMany(MAX_ATTACHMENTS));
      const { ids, refusals } = await upload(props.projectId, files);
      if (ids.length > 0) await props.onIds?.([...props.ids, ...ids]);
      if (refusals.length > 0) throw new Error(refusals.join("\n"));
    },
    { inline: true },
  );
  const takeOff = useAction(async (id: string) => props.onIds?.(props.ids.filter((other) => other !== id)));

  return (
    <div class="stack tight attachments" role="group" aria-label={words.title}>
      <For each={listed()}>
        {(one) => (
          <div class="row">
            <Icon icon={isImage(one) ? Image : FileText} />
            <Show when={isImage(one)} fallback={<span class="truncate">{one.name}</span>}>
              <button type="button" class="link truncate" onClick={() => setShown(one)}>
                {one.name}
              </button>
            </Show>
            <span class="faint small figure size">{formatBytes(one.bytes)}</span>
            <Button
              kind="quiet"
              icon={Download}
              label={words.download(one.name)}
              onClick={() => attempt(download(one))}
            />
            <Show when={props.onIds}>
              <Button kind="quiet" icon={X} label={words.takeOff(one.name)} onClick={() => takeOff.run(one.id)} />
            </Show>
          </div>
        )}
      </For>
      <Show when={props.onIds}>
        <div class="row wrap">
          <input
            ref={picker}
            type="file"
            hidden
            multiple
            accept={attachmentExtensions.map((extension) => `.${extension}`).join()}
            onChange={({ currentTarget: input }) => {
              add.run([...(input.files ?? [])]);
              input.value = "";
            }}
          />
          <Button icon={Paperclip} busy={add.isBusy()} onClick={() => picker?.click()}>
            {words.attach}
          </Button>
          <span class="faint small">{words.limits(MAX_ATTACHMENTS)}</span>
        </div>
        <Failure error={add.error()} />
      </Show>
      <Show when={shown()} keyed>
        {(one) => (
          <Portal>
            <Preview of={one} onClose={() => setShown(undefined)} />
          </Portal>
        )}
      </Show>
    </div>
  );
}
