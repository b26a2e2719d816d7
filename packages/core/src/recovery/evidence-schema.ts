import { z } from "zod";

/** `source` is what a program was given: a check's command, or a call's prompt. */
export const sections = ["summary", "stdout", "stderr", "source"] as const;
export type Section = (typeof sections)[number];

export const evidenceItemSchema = z.object({
  id: z.string(),
  kind: z.enum(["attempt", "call", "check", "repair"]),
  at: z.string(),
  title: z.string(),
  sections: z.array(z.enum(sections)),
});
export type EvidenceItem = z.infer<typeof evidenceItemSchema>;
