import { api, type Output } from "../data/api.ts";
import { confirm } from "../kit/confirm.tsx";
import { saveFile } from "../kit/download.ts";
import { t } from "../text/index.ts";
import { unsavedEdits } from "./use-draft.ts";

export type LoopSummary = Output<"listLoops">["loops"][number];

export async function exportLoop(loopId: string) {
  const { fileName, text } = await api.exportLoop({ loopId });
  saveFile(fileName, text, "application/yaml");
}

export const askToDelete = ({ id, name, version }: LoopSummary, afterwards?: () => void) =>
  confirm({
    title: t.loops.deleteTitle(name),
    does: t.loops.deleteDoes,
    label: t.loops.delete,
    kind: "danger",
    async work() {
      await api.deleteLoop({ loopId: id, expectedVersion: version });
      const [, setUnsaved] = unsavedEdits(id);
      setUnsaved(null);
      afterwards?.();
    },
  });
