import * as Effect from "effect/Effect";
import { toBase64 } from "../attachments/base64.ts";
import { openSecrets, withParts } from "../connections/access.ts";
import type { operations } from "../operations/catalog.ts";
import { type Caller, owner } from "../operations/operation.ts";
import { type Handlers, promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findRun } from "../runs/lookup.ts";
import { secretsInVariables } from "../secrets/known.ts";
import { mapStrings } from "../secrets/mask.ts";
import { settingsFor } from "../settings/conceal.ts";
import type { diagnosticsOperations } from "./operations.ts";
import { redactor } from "./redact.ts";

const SERVER_LOG_BYTES = 256 * 1024;
const LOG_ENTRIES = 2000;
/** It is shown neither providers' options nor the command lines of MCP servers. */
const READER: Caller = { tiers: ["read"] };

type Sources = Pick<Handlers<typeof operations>, "checkSystem" | "getRun">;

export const diagnosticsUseCases = (ports: Ports, sources: Sources): Handlers<typeof diagnosticsOperations> => ({
  createDiagnostics: Effect.fnUntraced(function* ({ runId, env }) {
    const { store, host, clock, disk, transcripts, vault } = ports;
    const { read } = store;
    const run = runId === undefined ? undefined : yield* rule(() => findRun(read, { runId }));
    const connections = read.connections.all();
    const variables = [host.env, env ?? {}, vault.get(runId ?? "") ?? {}];
    const redact = redactor(
      [
        ...variables.flatMap(secretsInVariables).map(({ value }) => value),
        ...connections.flatMap((connection) => Object.values(openSecrets(ports, connection)).flatMap(withParts)),
      ],
      variables.flatMap(({ HOME }) => HOME ?? []),
    );
    const json = (name: string, data: unknown) => ({
      name,
      text: `${JSON.stringify(mapStrings(data, redact), null, 2)}\n`,
    });

    const { findings } = yield* sources.checkSystem({ projectId: run?.projectId, env }, owner);
    const files = [
      json("server.json", {
        version: host.version,
        ...ports.host.machine,
        at: clock.now(),
        findings,
        plugins: ports.plugins.list().map(({ id, source, problem }) => ({ id, source, problem })),
        connections: connections.map(({ id, kind, paused, problem }) => {
          const [pending, parked] = [read.outbox.count(id, ["pending"]), read.outbox.count(id, ["parked"])];
          return { kind, paused, problem, pending, parked };
        }),
        settings: settingsFor(READER, read.settings.get(null)),
      }),
      { name: "server.log", text: redact(disk.serverLog(SERVER_LOG_BYTES)) },
    ];
    if (run) {
      const { entries } = yield* promised((signal) => transcripts.readBack(run.id, { limit: LOG_ENTRIES }, signal));
      const log = entries.map(({ at, stepId, type, text }) => `${at} ${stepId} ${type}: ${text}\n`).join("");
      files.push(
        json("run.json", yield* sources.getRun({ projectId: run.projectId, runId: run.id }, READER)),
        json("run-settings.json", settingsFor(READER, read.runs.frozen(run.id).settings)),
        { name: "run.log", text: redact(log) },
      );
    }

    const { strToU8, zipSync } = yield* promised(() => import("fflate"));
    const archive = zipSync(Object.fromEntries(files.map(({ name, text }) => [name, strToU8(text)])));
    return {
      fileName: `railyard-${run?.id ?? clock.now().slice(0, 19).replace(/\D/g, "")}.zip`,
      files,
      content: toBase64(archive),
    };
  }),
});
