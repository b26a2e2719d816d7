import { type Attachment, fromBase64, messageOf, refuseOversize, toBase64 } from "@railyard/core/api";
import { api } from "../data/api.ts";
import { saveFile } from "../kit/download.ts";

/** A file that is refused does not keep the others out. */
export async function upload(projectId: string, files: readonly File[]) {
  const [ids, refusals]: [string[], string[]] = [[], []];
  for (const file of files)
    try {
      const refusal = refuseOversize(file.name, file.size);
      if (refusal) throw refusal;
      const content = toBase64(new Uint8Array(await file.arrayBuffer()));
      ids.push((await api.addAttachment({ projectId, name: file.name, content })).id);
    } catch (error) {
      refusals.push(messageOf(error));
    }
  return { ids, refusals };
}

/** It is handed over as mere bytes, so that the browser saves it and never opens it as a page of this app. */
export async function download({ projectId, id, name }: Attachment) {
  const { content } = await api.getAttachment({ projectId, attachmentId: id });
  saveFile(name, fromBase64(content) ?? "", "application/octet-stream");
}
