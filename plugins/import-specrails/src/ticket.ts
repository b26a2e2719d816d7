import type { SpecRecord } from "railyard/plugin";
import { z } from "zod";

const text = z.string();
const texts = z.array(text);
const id = z.union([
  z.int().positive(),
  text.regex(/^#?[1-9]\d{0,14}$/).transform((one) => Number(one.replace("#", ""))),
]);

export const ticketSchema = z.looseObject({
  id: id.optional(),
  title: text,
  description: text.nullish(),
  status: text.nullish(),
  priority: text.nullish(),
  labels: texts.nullish(),
  prerequisites: z.array(id).nullish(),
  parent_epic_id: id.nullish(),
  execution_order: z.number().nullish(),
  repositoryIds: texts.nullish(),
  needs_review: z.boolean().nullish(),
  created_at: text.nullish(),
  updated_at: text.nullish(),
});
type Ticket = z.infer<typeof ticketSchema> & { id: number };

const attachmentSchema = z.object({ filename: text, storedName: text });

const intentSchema = z
  .object({
    problem: text,
    outcome: text,
    hypothesis: text.nullable(),
    successSignals: texts,
    affects: texts,
    constraints: texts,
    openQuestions: z.array(z.object({ question: text, answer: text.nullish() })),
  })
  .partial();

const bullets = (items: readonly string[] = []) => items.map((item) => `- ${item}`).join("\n");

function intentOf(given: unknown) {
  const intent = intentSchema.safeParse(given).data ?? {};
  const questions = intent.openQuestions?.map(({ question, answer }) => `${question} ${answer ?? "(open)"}`);
  const parts = Object.entries({
    Problem: intent.problem,
    Outcome: intent.outcome,
    Hypothesis: intent.hypothesis,
    "Signs of success": bullets(intent.successSignals),
    Affects: bullets(intent.affects),
    Constraints: bullets(intent.constraints),
    Questions: bullets(questions),
  }).flatMap(([title, body]) => (body ? `### ${title}\n\n${body}` : []));
  return parts.length > 0 && ["## Intent", ...parts].join("\n\n");
}

const CONTRACT = /\n\n---\n\n## Contract Layer\n/;

/** An agent reads only the text, so intent and exclusions go there: before the contract layer, which stays last. */
function descriptionOf({ description, intent, nonGoals }: Ticket) {
  const whole = (description ?? "").replaceAll("\r\n", "\n");
  const at = CONTRACT.exec(whole)?.index ?? whole.length;
  const excluded = texts.safeParse(nonGoals).data?.filter((goal) => !whole.includes(`- ${goal}`)) ?? [];
  return [
    whole.slice(0, at),
    intentOf(intent),
    excluded.length > 0 &&
      `## ${/^## out of scope/im.test(whole) ? "Also out" : "Out"} of scope\n\n${bullets(excluded)}`,
    whole.slice(at).replace("\n\n---\n\n", ""),
  ]
    .filter(Boolean)
    .join("\n\n");
}

const says = (value: unknown) => value !== null && value !== "" && !["[]", "{}"].includes(JSON.stringify(value));

export function toRecord(ticket: Ticket, where: string, keyOf: (id: number) => string): SpecRecord {
  const attachments = z.array(attachmentSchema).safeParse(ticket.attachments).data;
  const isRead = (name: string) =>
    Object.hasOwn(ticketSchema.shape, name) ||
    name === "addenda" ||
    name === "is_epic" ||
    (name === "attachments" && attachments);
  return {
    where,
    key: keyOf(ticket.id),
    id: Number.isNaN(ticket.id) ? undefined : ticket.id,
    title: ticket.title,
    description: descriptionOf(ticket),
    status: ticket.status ?? undefined,
    priority: ticket.priority ?? undefined,
    labels: ticket.labels ?? [],
    needs: ticket.prerequisites?.map(keyOf),
    parent: ticket.parent_epic_id ? keyOf(ticket.parent_epic_id) : undefined,
    order: ticket.execution_order ?? undefined,
    repositories: ticket.repositoryIds ?? [],
    needsReview: ticket.needs_review ?? false,
    createdAt: ticket.created_at ?? undefined,
    updatedAt: ticket.updated_at ?? undefined,
    addenda: [ticket.addenda ?? []].flat(),
    attachments: attachments?.map(({ filename, storedName }) => ({
      name: filename,
      path: `${ticket.id}/${storedName}`,
    })),
    fields: Object.fromEntries(Object.entries(ticket).filter(([name, value]) => !isRead(name) && says(value))),
  };
}
