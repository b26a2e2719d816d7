import { messageOf } from "../errors.ts";
import type { Ports } from "../ports.ts";
import { knownSecrets } from "../secrets/mask.ts";
import type { Variables } from "../settings/environment.ts";
import { makeJobs } from "../system/jobs.ts";
import { clip } from "../text/clip.ts";
import type { EntryOf } from "./mission.ts";
import { isOfKind, post } from "./record.ts";

export const MAX_PROCESSES = 8;
const MAX_OUTPUT_CHARACTERS = 50_000_000;

type Process = EntryOf<"process">;

/** The lasting commands that users have confirmed. None outlives the server. */
export function makeProcessKeeper({ store, processes, transcripts, clock, background }: Ports) {
  const jobs = makeJobs(background);
  const settle = (process: Process) => store.write((tx) => post(tx, process, clock.now()));

  async function run(process: Process, env: Variables, signal: AbortSignal, stopped: AbortSignal) {
    const { id, command, folder: cwd } = process;
    const secrets = knownSecrets(env);
    const folder = transcripts.folder(id, "process");
    const log = (type: "output" | "notice", text: string) =>
      transcripts.append(id, { at: clock.now(), stepId: "process", type, text: clip(secrets.mask(text), 8000) });
    let characters = 0;
    function onLine(line: string) {
      if (stopped.aborted) return;
      log("output", line);
      characters += line.length + 1;
      if (characters <= MAX_OUTPUT_CHARACTERS) return;
      log("notice", "It was stopped, because it has printed 50,000,000 characters. Make it quieter.");
      void jobs.stop(id);
    }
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
        return { state: stopped.aborted ? "stopped" : signal.aborted ? "interrupted" : "exited" } as const;
      },
    );
    await transcripts.scrub(folder, secrets.forms());
    settle({ ...process, ...ending });
  }

  return {
    /** For one that is on record as running. */
    launch: (process: Process, env: Variables) =>
      jobs.begin(process.id, (signal, stopped) => run(process, env, signal, stopped)),
    end: jobs.stop,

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
