import { changes } from "../../events/changes.ts";
import { takingTurns } from "../../system/turns.ts";
import type { Link } from "./link.ts";
import type { WorkerPorts } from "./ports.ts";

const BATCH_CHARACTERS = 4 * 1024 * 1024;

/** A run's log and its programs' recordings are written here first, and so outlast the coordinator's absence. */
export function makeRecords({ transcripts, files }: WorkerPorts, link: Link) {
  const inTurn = takingTurns();

  /** Sends what has been logged since the last time. */
  const sendLog = (runId: string) =>
    inTurn(runId, async () => {
      const mark = transcripts.folder(runId, "log-sent");
      let after = Number(atob((await files.read(mark, 0))?.data ?? "")) || 0;
      for (let entries; (entries = await transcripts.read(runId, after)).length > 0;) {
        await link.workerLog({ runId, entries });
        after = entries.at(-1)?.id ?? after;
        await files.write(mark, 0, btoa(String(after)));
      }
    });

  return {
    sendLog,

    /** Sends the log as it grows, for as long as the work lasts. What is left is sent with the next. */
    async whileLogging<Value>(runId: string, work: () => Promise<Value>) {
      const done = new AbortController();
      const follow = async () => {
        for await (const _ of changes((notify) => transcripts.onAppend(runId, notify), done.signal))
          await sendLog(runId);
      };
      follow().catch(() => {});
      return work().finally(() => done.abort());
    },

    /** Only once their secrets have been masked. */
    async sendRecordings(runId: string, folder: string) {
      let pieces: { path: string; offset: number; data: string }[] = [];
      let size = 0;
      async function flush() {
        if (pieces.length > 0) await link.workerRecordings({ runId, pieces });
        [pieces, size] = [[], 0];
      }
      for (const name of await files.recordings(transcripts.folder(runId, folder))) {
        const path = `${folder}/${name}`;
        for (let offset: number | null = 0; offset !== null;) {
          const piece = await files.read(transcripts.folder(runId, path), offset);
          if (!piece) break;
          pieces.push({ path, offset, data: piece.data });
          if ((size += piece.data.length) >= BATCH_CHARACTERS) await flush();
          offset = piece.next as number | null;
        }
      }
      await flush();
    },
  };
}

export type Records = ReturnType<typeof makeRecords>;
