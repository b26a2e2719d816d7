import type { z } from "zod";
import { describeIssues } from "../errors.ts";
import { clipStart } from "../text/clip.ts";
import { fenced, paragraphs } from "../text/markdown.ts";

/** For a provider that is not given the schema in any other way. */
export const askForJson = ({ $schema: _dialect, ...schema }: Record<string, unknown>) =>
  `End your reply with one JSON object that follows this JSON Schema:\n\n${fenced(JSON.stringify(schema))}`;

export const describeMisfit = (reply: unknown, error: z.ZodError) =>
  reply === undefined ? "it holds no JSON object" : describeIssues(error);

export const askForRepair = ({ reply, text }: { reply?: unknown; text: string }, cause: string) =>
  paragraphs(
    "## Your reply could not be used",
    fenced(clipStart(reply === undefined ? text : JSON.stringify(reply), 20_000)),
    `What is wrong: ${cause}. Do not start again: give the same reply, corrected.`,
  );
