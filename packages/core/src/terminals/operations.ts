import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { oneRun, RUN } from "../runs/operations.ts";
import { runViewSchema } from "../runs/view-schema.ts";
import { variablesSchema } from "../settings/environment.ts";
import { MAX_INPUT_CHARACTERS } from "./typist.ts";

const terminalSchema = z
  .object({
    id: z.string(),
    projectId: z.string(),
    /** The run in whose worktree it is. */
    runId: z.string().nullable(),
    /** It was opened by taking that run over. */
    isTakeover: z.boolean(),
    /** The shell's or the provider's name. */
    program: z.string(),
    /** The repository's name or the run's title. */
    place: z.string(),
    folder: z.string(),
    state: z.enum(["running", "exited"]),
    exitCode: z.int().nullable(),
    openedAt: z.string(),
  })
  .meta({ id: "Terminal" });
export type Terminal = z.infer<typeof terminalSchema>;

const outputSchema = z.object({
  /** The position after this text. */
  id: z.int(),
  text: z.string(),
  /** How many characters before it are no longer kept. */
  skipped: z.int(),
  /** Some reader has had it already, so the questions in it, such as where the cursor is, must not be answered again. */
  replayed: z.boolean(),
});

const extent = z.int().min(1).max(1000);
const opening = { columns: extent.default(80), rows: extent.default(24), env: variablesSchema.optional() };
const oneTerminal = { terminalId: z.string() };
const TERMINAL = "/terminals/:terminalId";
const nothing = z.object({});
const openingErrors = [
  "terminal_unavailable",
  "too_many_terminals",
  "runtime_run_not_found",
  "runtime_scope_unavailable",
] as const;

export const terminalOperations = {
  listTerminals: defineOperation({
    summary: "The terminals of one project or of all, oldest first",
    tier: "admin",
    method: "GET",
    path: "/terminals",
    input: z.object({ projectId: z.string().optional() }),
    output: z.object({ terminals: z.array(terminalSchema) }),
    errors: [],
  }),
  openTerminal: defineOperation({
    summary: "Open a shell in one of a project's repositories, or in a run's worktree",
    tier: "admin",
    method: "POST",
    path: "/projects/:projectId/terminals",
    status: 201,
    input: z.strictObject({
      ...inProject,
      repositoryId: z.string().optional(),
      runId: z.string().optional(),
      ...opening,
    }),
    output: terminalSchema,
    errors: [...openingErrors, "project_not_found", "repository_not_found"],
  }),
  readTerminal: defineOperation({
    summary: "A terminal's scrollback, and then its output until its program has ended",
    tier: "admin",
    method: "GET",
    path: `${TERMINAL}/output`,
    input: z.object({ ...oneTerminal, after: z.int().min(0).default(0) }),
    output: outputSchema,
    stream: true,
    errors: ["terminal_not_found"],
  }),
  writeTerminal: defineOperation({
    summary: "Type into a terminal. To keep the order, wait for the answer before sending more",
    tier: "admin",
    method: "POST",
    path: `${TERMINAL}/input`,
    input: z.strictObject({ ...oneTerminal, text: z.string().min(1).max(MAX_INPUT_CHARACTERS) }),
    output: nothing,
    errors: ["terminal_not_found", "terminal_exited"],
  }),
  resizeTerminal: defineOperation({
    summary: "Set a terminal's size",
    tier: "admin",
    method: "PUT",
    path: `${TERMINAL}/size`,
    input: z.strictObject({ ...oneTerminal, columns: extent, rows: extent }),
    output: nothing,
    errors: ["terminal_not_found"],
  }),
  closeTerminal: defineOperation({
    summary: "End a terminal with all that runs in it. A run that was taken over stays so",
    tier: "admin",
    method: "DELETE",
    path: TERMINAL,
    input: z.object(oneTerminal),
    output: z.object({ closed: z.string() }),
    errors: ["terminal_not_found"],
  }),
  takeOverRun: defineOperation({
    summary: "Stop and hold a run, and open its provider's own session in a terminal. Repeat it to open that again",
    tier: "admin",
    method: "POST",
    path: `${RUN}/take-over`,
    input: z.strictObject({
      ...oneRun,
      ...opening,
      /** A shell, also where the provider has a program of its own. */
      shell: z.boolean().default(false),
    }),
    output: terminalSchema,
    errors: [...openingErrors, "cannot_take_over", "operation_in_progress", "provider_unavailable"],
  }),
  handBackRun: defineOperation({
    summary: "Close a run's terminals, save its files, and let it go on through the checks",
    tier: "admin",
    method: "POST",
    path: `${RUN}/hand-back`,
    status: 202,
    input: z.strictObject({
      ...oneRun,
      /** What the agent should still do. */
      note: z.string().trim().min(1).max(4000).optional(),
      /** Only save the files, and leave the run stopped. */
      stop: z.boolean().default(false),
      env: variablesSchema.optional(),
    }),
    output: z.object({
      /** The one that goes on. For a run that had succeeded and was changed, that is a new one. */
      run: runViewSchema,
      editedFiles: z.array(z.string()),
      /** The ref that holds the files, if any were edited. */
      snapshot: z.string().nullable(),
    }),
    errors: [
      "runtime_run_not_found",
      "not_taken_over",
      "invalid_revision_target",
      "operation_in_progress",
      "provider_unavailable",
    ],
  }),
};
