import { z } from "zod";
import { errandOptions } from "../errands/operation.ts";
import { designSchema } from "./design.ts";
import { bodySchema, entrySchema } from "./gate.ts";

export const MAX_TURNS = 80;

const writerSchema = errandOptions.pick({ provider: true, model: true, effort: true });

/** A project from its idea on. Its id is the one that the project will have, so its calls count as that project's. */
export const blueprintSchema = z.object({
  id: z.string(),
  /** Null until the project has been created. */
  projectId: z.string().nullable(),
  /** The latest choice of an agent, which holds until another is made. */
  writer: writerSchema,
  turns: z.array(z.object({ by: z.enum(["person", "model"]), text: z.string(), suggestions: z.array(z.string()) })),
  design: designSchema,
  /** How many milestones have their specs in the backlog. */
  planned: z.int(),
  /** The next milestone's specs, as far as they are written. `bodies` follows the order of `outline`. */
  drafting: z.object({ note: z.string(), outline: z.array(entrySchema), bodies: z.array(bodySchema) }).nullable(),
  working: z.enum(["interview", "specs"]).nullable(),
  failure: z.object({ code: z.string(), message: z.string() }).nullable(),
  /** The model's latest reply as it came, until it has been used. */
  reply: z.string().nullable(),
  callIds: z.array(z.string()),
  /** Recorded before anything is made there. */
  folder: z.string().nullable(),
  remote: z
    .object({
      forge: z.string(),
      name: z.string(),
      /** The name was seen to be free, so a repository that has it now is this project's. */
      claimed: z.boolean(),
      /** Set when it holds the first commit and is the project's `origin`. */
      url: z.string().nullable(),
    })
    .nullable(),
  createdAt: z.string(),
  updatedAt: z.string(),
});
export type Blueprint = z.infer<typeof blueprintSchema>;

export const isWritten = ({ drafting }: Pick<Blueprint, "drafting">) =>
  drafting !== null && drafting.outline.length > 0 && drafting.bodies.length === drafting.outline.length;
