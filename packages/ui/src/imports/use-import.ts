import {
  encodeAttachments,
  encodeFiles,
  hasExtension,
  type ImportReport,
  isPassedOver,
  type LocalFile,
  type Meanings,
} from "@railyard/core/api";
import { createSignal } from "solid-js";
import { api } from "../data/api.ts";
import { t } from "../text/index.ts";

const localFile = (file: File): LocalFile => ({
  path: file.webkitRelativePath || file.name,
  size: file.size,
  read: async () => new Uint8Array(await file.arrayBuffer()),
});

async function readable(chosen: LocalFile[]) {
  if (chosen.every(({ path }) => !path.includes("/"))) return chosen;
  const extensions = [...new Set((await api.listImporters()).importers.flatMap((one) => one.extensions))];
  const files = chosen.filter(
    ({ path }) => hasExtension(path, extensions) && !path.split("/").slice(1).some(isPassedOver),
  );
  if (files.length === 0) throw new Error(t.imports.nothingReadable(extensions));
  return files;
}

/** A choice of files with its preview, which is made again whenever the choice changes. */
export function useImport(projectId: string) {
  const [format, setFormat] = createSignal("");
  const [files, setFiles] = createSignal<LocalFile[]>([]);
  const [report, setReport] = createSignal<ImportReport>();
  const [error, setError] = createSignal<unknown>();
  const [isBusy, setBusy] = createSignal(false);
  let [chosen, meanings, latest]: [LocalFile[], Meanings, number] = [[], {}, 0];
  // The import sends the bytes that the preview was made of.
  let request: Parameters<typeof api.importSpecs>[0] | undefined;

  /** Only the latest answer is shown. */
  async function show(work: () => Promise<{ report: ImportReport; sent: typeof request }>) {
    const turn = ++latest;
    setBusy(true);
    const result = await work().catch((failure: unknown) => ({ failure }));
    if (turn !== latest) return;
    request = "sent" in result ? result.sent : undefined;
    setReport("report" in result ? result.report : undefined);
    setError("failure" in result ? result.failure : undefined);
    setBusy(false);
  }

  const preview = () =>
    void show(async () => {
      const own = setFiles(await readable(chosen));
      const plain = { projectId, files: await encodeFiles(own), format: format() || undefined, meanings };
      const first = await api.importSpecs({ ...plain, dryRun: true });
      const attachments = await encodeAttachments(own, first.missingFiles, (below) =>
        chosen.find(({ path }) => `/${path}`.endsWith(`/attachments/${below}`)),
      );
      const sent = { ...plain, attachments };
      return { sent, report: attachments.length > 0 ? await api.importSpecs({ ...sent, dryRun: true }) : first };
    });

  return {
    files,
    format,
    report,
    error,
    isBusy,
    choose(picked: File[]) {
      if (picked.length === 0) return;
      [chosen, meanings] = [picked.map(localFile), {}];
      setFiles([]);
      setReport(undefined);
      preview();
    },
    setFormat(id: string) {
      setFormat(id);
      if (chosen.length > 0) preview();
    },
    setMeaning(field: keyof Meanings, word: string, meaning: string) {
      meanings = { ...meanings, [field]: { ...meanings[field], [word]: meaning } };
      preview();
    },
    commit() {
      const sent = request;
      if (sent && !isBusy()) void show(async () => ({ sent, report: await api.importSpecs(sent) }));
    },
  };
}
