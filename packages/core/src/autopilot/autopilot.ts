import { z } from "zod";
import { launchOptionsSchema } from "../launch/operations.ts";
import { variablesSchema } from "../settings/environment.ts";

export const MAX_AUTOPILOT_SPECS = 1000;

/** What each of its launches is given. */
export const flightOptionsSchema = launchOptionsSchema.omit({
  env: true,
  reuseFetch: true,
  targetPrNumber: true,
  followUp: true,
});

/** Why the last try to launch, update or accept came to nothing. It holds until `retryAt`, or until that state changes. */
const setbackSchema = z.object({
  message: z.string(),
  /** In a row. */
  count: z.int(),
  /** The network or the forge may come round without anybody's help. */
  passing: z.boolean(),
  retryAt: z.string(),
  /** When the first try from this state ended. */
  since: z.string(),
  /** The state that the try was planned from. */
  mark: z.string(),
});
export type Setback = z.infer<typeof setbackSchema>;

/** What an autopilot remembers of a spec. Everything else is read from the spec and its deliveries. */
const entrySchema = z.object({
  /** The lineages of deliveries that an autopilot launched for it. */
  rootIds: z.array(z.string()),
  /** How many of `landed` were in the base that its stack began on. */
  since: z.int(),
  /** Its delivery was discarded, and a person has asked for another try. */
  again: z.boolean(),
  setback: setbackSchema.nullable(),
});
export type AutopilotEntry = z.infer<typeof entrySchema>;

export const autopilotSchema = z.object({
  id: z.string(),
  projectId: z.string(),
  state: z.enum(["on", "paused", "done", "cancelled"]),
  /** Why it has paused by itself, or was ended. */
  note: z.string().nullable(),
  label: z.string().nullable(),
  /** As they were at the start. One that is split later stands for its children. */
  specIds: z.array(z.int()),
  accept: z.boolean(),
  stack: z.boolean(),
  pauseAfterEach: z.boolean(),
  /** With `pauseAfterEach`: its one spec has been launched. */
  hasLaunched: z.boolean(),
  /** How many specs are under way at once. */
  slots: z.int(),
  /** By repository. With a remote, work starts from there and goes back through its forge. Without, it is merged locally. */
  bases: z.record(z.string(), z.object({ branch: z.string(), remote: z.string().nullable() })),
  options: flightOptionsSchema,
  /** Specs in the order in which they were seen to be done. */
  landed: z.array(z.int()),
  /** The spec that is being brought up to date and merged. No other is merged meanwhile. */
  turn: z.int().nullable(),
  /** By spec. */
  entries: z.record(z.string(), entrySchema),
  /** The names that it takes from whoever starts or resumes it, those that are no secret, and salted hashes of the rest. */
  variables: z.array(z.string()),
  env: variablesSchema,
  secrets: z.record(z.string(), z.string()),
  createdAt: z.string(),
  endedAt: z.string().nullable(),
});
export type Autopilot = z.infer<typeof autopilotSchema>;

export const isOpen = ({ state }: Pick<Autopilot, "state">) => state === "on" || state === "paused";

export const entryOf = ({ entries }: Pick<Autopilot, "entries">, specId: number): AutopilotEntry =>
  entries[specId] ?? { rootIds: [], since: 0, again: false, setback: null };

export const withEntry = (autopilot: Autopilot, specId: number, fields: Partial<AutopilotEntry>): Autopilot => ({
  ...autopilot,
  entries: { ...autopilot.entries, [specId]: { ...entryOf(autopilot, specId), ...fields } },
});
