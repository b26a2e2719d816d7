import { z } from "zod";
import type { Ask } from "../errands/errand.ts";
import { inquire } from "../errands/inquire.ts";
import { words } from "../writing/replies.ts";
import { type Blueprint, isWritten } from "./blueprint.ts";
import { designSchema } from "./design.ts";
import { gateFor, outlineSchema } from "./gate.ts";
import { interviewerPrompt } from "./prompts/interviewer.ts";
import { outlinePrompt, specsPrompt } from "./prompts/planner.ts";

const SPECS_PER_CALL = 2;

/** One question to a model, and what its reply changes. The change that ends the work sets `working` to null. */
type Task = (ask: Ask, blueprint: Blueprint) => Promise<Partial<Blueprint>>;

const turnSchema = z.object({
  message: words(8000).describe("What you say to the person. Markdown."),
  suggestions: z.array(words(200)).max(4).default([]).describe("Short answers that they might give."),
  blueprint: designSchema.nullish().describe("All of it, as it now stands. Null if nothing has changed."),
});

const interview: Task = async (ask, blueprint) => {
  const reply = await inquire(ask, { role: "interviewer", prompt: interviewerPrompt(blueprint) }, turnSchema);
  const design = reply.blueprint ?? blueprint.design;
  return {
    design,
    turns: [...blueprint.turns, { by: "model", text: reply.message, suggestions: reply.suggestions }],
    // Specs hold only for the blueprint that they were written from.
    drafting: JSON.stringify(design) === JSON.stringify(blueprint.design) ? blueprint.drafting : null,
    working: null,
  };
};

const specs: Task = async (ask, blueprint) => {
  const { note = "", outline = [], bodies = [] } = blueprint.drafting ?? {};
  if (outline.length === 0) {
    const question = { role: "milestone-planner", prompt: outlinePrompt(blueprint) };
    const reply = await inquire(ask, question, outlineSchema(blueprint.planned === 0));
    return { drafting: { note, outline: reply.specs, bodies } };
  }
  const due = outline
    .map((entry, index) => ({ entry, place: index + 1 }))
    .slice(bodies.length, bodies.length + SPECS_PER_CALL);
  const prompt = specsPrompt(
    blueprint,
    due.map(({ place }) => place),
  );
  const schema = z.object(Object.fromEntries(due.map(({ entry, place }) => [`spec${place}`, gateFor(entry)])));
  const reply = await inquire(ask, { role: "milestone-writer", prompt }, schema);
  const drafting = { note, outline, bodies: [...bodies, ...due.flatMap(({ place }) => reply[`spec${place}`] ?? [])] };
  return { drafting, working: isWritten({ drafting }) ? null : "specs" };
};

export const tasks = { interview, specs };
