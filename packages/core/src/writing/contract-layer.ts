import { z } from "zod";
import { appendSection, CONTRACT_TITLE, takeSection } from "../specs/sections.ts";
import { bullets, fenced, paragraphs, section } from "../text/markdown.ts";
import { oneLine } from "../text/terminal.ts";
import { words } from "./replies.ts";

const list = <Item extends z.ZodType>(item: Item) => z.array(item).max(100);
const [name, sentence] = [words(300), words(2000)];

export const contractSchema = z
  .object({
    names: list(z.object({ kind: name.describe("Such as enum, field, function or file."), name, meaning: sentence })),
    shapes: list(z.object({ name, shape: words(8000).describe("In the repository's language.") })),
    transitions: list(z.object({ from: name, to: name, when: sentence })),
    invariants: list(sentence),
    files: list(z.object({ path: name, action: z.enum(["create", "extend", "delete"]), reason: sentence })),
  })
  .refine((contract) => Object.values(contract).some((items) => items.length > 0), "every list is empty");
export type Contract = z.output<typeof contractSchema>;

const code = (text: string) => `\`${oneLine(text).replaceAll("`", "'")}\``;
const subsection = (title: string, body: string) => `### ${title}\n\n${body || "None."}`;

/** The model's words are put on one line or in a code block, so none can begin a section. */
const renderContract = ({ names, shapes, transitions, invariants, files }: Contract) =>
  section(
    CONTRACT_TITLE,
    paragraphs(
      subsection(
        "Naming contract",
        bullets(names.map((one) => `${code(one.name)} (${oneLine(one.kind)}): ${oneLine(one.meaning)}`)),
      ),
      subsection("Data shapes", paragraphs(...shapes.flatMap((one) => [code(one.name), fenced(one.shape)]))),
      subsection(
        "State machine",
        bullets(transitions.map(({ from, to, when }) => `${code(from)} → ${code(to)}: ${oneLine(when)}`)),
      ),
      subsection("Invariants", bullets(invariants.map(oneLine))),
      subsection(
        "File touch list",
        bullets(files.map(({ path, action, reason }) => `${code(path)} (${action}): ${oneLine(reason)}`)),
      ),
    ),
  );

/** The description with this layer in place of any that it had. */
export const withContract = (description: string, contract: Contract) =>
  appendSection(takeSection(description, CONTRACT_TITLE).rest, renderContract(contract));
