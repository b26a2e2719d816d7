import { messageOf } from "../errors.ts";
import { promised } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { knownSecrets } from "../secrets/mask.ts";
import type { Variables } from "../settings/environment.ts";
import { clip } from "../text/clip.ts";
import type { EntryOf } from "./mission.ts";
import { isOfKind, post } from "./record.ts";
import { makeStopper, type Stopper } from "./stopper.ts";

export const MAX_PROCESSES = 8;
const MAX_OUTPUT_CHARACTERS = 50_000_000;

type Process = EntryOf<"process">;

/** The lasting commands that users have confirmed. None outlives the server. */
export function makeProcessKeeper({ store, processes, transcripts, clock, background }: Ports) {
  const running = new Map<string, Stopper>();
  const settle = (process: Process) => store.write((tx) => post(tx, process, clock.now()));

  async function run(process: Process, env: Variables, stopping: Stopper, shutdown: AbortSignal) {
    const { id, command, folder: cwd } = process;
    const secrets = knownSecrets(env);
    const folder = transcripts.folder(id, "process");
    const log = (type: "output" | "notice", text: string) =>
      transcripts.append(id, { at: clock.now(), stepId: "process", type, text: clip(secrets.mask(text), 8000) });
    let characters = 0;
    function onLine(line: string) {
      if (stopping.signal.aborted) return;
      log("output", line);
      characters += line.length + 1;
      if (characters <= MAX_OUTPUT_CHARACTERS) return;
      log("notice", "It was stopped, because it has printed 50,000,000 characters. Make it quieter.");
      void stopping.stop();
    }
    const signal = AbortSignal.any([stopping.signal, shutdown]);
    const request = {
      command: "/bin/sh",
      args: ["-c", command],
      cwd,
      env,
      folder,
      marker: `${id}:`,
      mergeOutput: true,
    };
    const ending = await processes.record({ ...request, signal, onLine }).then(
      ({ exitCode }) => ({ state: "exited" as const, exitCode }),
      (error: unknown) => {
        if (!signal.aborted) log("notice", `It could not be run: ${messageOf(error)}`);
        return { state: stopping.signal.aborted ? "stopped" : shutdown.aborted ? "interrupted" : "exited" } as const;
      },
    );
    await transcripts.scrub(folder, secrets.forms());
    settle({ ...process, ...ending });
  }

  return {
    /** For one that is on record as running. */
    launch(process: Process, env: Variables) {
      const stopping = makeStopper();
      running.set(process.id, stopping);
      const work = (signal: AbortSignal) =>
        run(process, env, stopping, signal).finally(() => {
          running.delete(process.id);
          stopping.ended();
        });
      background.leave(`The process ${process.id}`, promised(work));
    },

    end: async (id: string) => running.get(id)?.stop(),

    /** What a crash has left is found by its marker, never by an old process id. */
    async start() {
      for (const process of store.read.missionEntries.inState("running").filter(isOfKind("process"))) {
        await processes.endStrays(process.id, process.at);
        settle({ ...process, state: "interrupted" });
      }
    },
  };
}

export type ProcessKeeper = ReturnType<typeof makeProcessKeeper>;
