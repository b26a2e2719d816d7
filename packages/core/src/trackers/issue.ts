import { z } from "zod";
import { priorities } from "../specs/spec.ts";

export const issueStatuses = ["todo", "in_progress", "on_review", "done", "cancelled"] as const;
export type IssueStatus = (typeof issueStatuses)[number];

export const isClosed = (status: string) => status === "done" || status === "cancelled";

export const issueSchema = z.object({
  /** Never changes, and is unique in its place. */
  id: z.string().min(1),
  /** As people write it, such as `SHOP-12`. It may change. */
  key: z.string().min(1).max(300),
  /** Stands for it in the names of branches. */
  ref: z.string().regex(/^[A-Za-z\d][\w-]{0,59}$/),
  url: z.url({ protocol: /^https?$/ }),
  title: z.string(),
  /** Markdown, without the marker. */
  body: z.string(),
  labels: z.array(z.string()),
  /** Null where the service has none. */
  priority: z.enum(priorities).nullable(),
  status: z.enum(issueStatuses),
  /** The service's own word for it. */
  statusName: z.string(),
  /** By the service's clock, as `Date.parse` reads it. */
  updatedAt: z.string().refine((text) => !Number.isNaN(Date.parse(text)), "must be a time"),
  /** The one that it was created with. */
  marker: z.string().nullable(),
  /** Its author belongs to the team. Otherwise its text reaches no agent before a person has read it. */
  isTrusted: z.boolean(),
});
export type Issue = z.infer<typeof issueSchema>;

export type IssueAddress = Pick<Issue, "id" | "key">;
