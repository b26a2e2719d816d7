import type { CallRequest, Portion, ProviderEvent, QuotaWindow } from "@railyard/kernel/plugin";
import { z } from "zod";
import { remembered } from "./files.ts";
import { spendOf } from "./spend.ts";
import { tail } from "./tail.ts";

const POLL_MS = 250;

/** Entries with the same id are one. */
export interface Entry {
  id: string;
  request?: Omit<Portion, "oneRequest">;
  windows?: QuotaWindow[];
}

/** The files in which a program records a session. They tell of each request, also where the stream never does. */
export interface Journal {
  files(): string[];
  entryIn(line: string, file: string): Entry | undefined;
}

/** Follows what a call adds to a journal. It must be made before the program starts. */
export function journalReader(
  journal: Journal,
  { folder, sessionId }: Pick<CallRequest<unknown>, "folder" | "sessionId">,
  emit: (event: ProviderEvent) => void,
) {
  const entriesIn = (newLines: ReturnType<typeof tail>) =>
    journal.files().flatMap((file) => newLines(file).flatMap((line) => journal.entryIn(line, file) ?? []));
  // Null if the session's history is not to be found: should it turn up later, it could not be told from this call's.
  const earlier =
    sessionId === null
      ? []
      : remembered(folder, "earlier", z.array(z.string()).nullable(), () =>
          journal.files().length > 0 ? entriesIn(tail()).map(({ id }) => id) : null,
        );
  const seen = new Set(earlier);
  const newLines = tail();
  const requests: Portion[] = [];

  function read() {
    const before = requests.length;
    for (const { id, request, windows = [] } of earlier ? entriesIn(newLines) : []) {
      if (seen.has(id)) continue;
      seen.add(id);
      if (request) requests.push({ ...request, oneRequest: true });
      for (const window of windows) emit({ type: "quota", window });
    }
    const { usage, ...spend } = requests.length > before ? spendOf(requests) : {};
    if (usage) emit({ type: "usage", usage, ...spend });
  }

  return {
    requests,
    read,
    /** Reads while the program runs, and once more when it has ended or was stopped. */
    async during<Exit>(running: Promise<Exit>, afterRead = () => {}) {
      function look() {
        read();
        afterRead();
      }
      const timer = setInterval(look, POLL_MS);
      try {
        return await running;
      } finally {
        clearInterval(timer);
        look();
      }
    },
  };
}
