import { parse } from "yaml";
import { describeIssues, messageOf, refuse } from "../errors.ts";
import { firstLine } from "../text/clip.ts";
import { repositoryLayerSchema } from "./settings.ts";

export const REPOSITORY_FILE = "railyard.yaml";
const MAX_CHARACTERS = 256 * 1024;

const LISTS = ["checks", "setup", "teardown", "variables", "writeScope"];

/** People write a list of one without its dash, leave a key empty, and use `true` as a command. */
function asMeant(document: unknown) {
  if (typeof document !== "object" || document === null || Array.isArray(document)) return document;
  const asList = (value: unknown) => [value].flat().map((item) => (typeof item === "boolean" ? String(item) : item));
  const entries = Object.entries(document).filter(([, value]) => value !== null);
  return Object.fromEntries(entries.map(([key, value]) => [key, LISTS.includes(key) ? asList(value) : value]));
}

export function parseRepositoryFile(text: string, baseBranch: string) {
  const invalid = (cause: string) =>
    refuse(
      "invalid_settings",
      `${REPOSITORY_FILE} on ${baseBranch} is invalid: ${cause}. Correct it there and commit.`,
    );
  if (text.length > MAX_CHARACTERS) return invalid("it is larger than 256 KiB");
  let document: unknown;
  try {
    document = parse(text, { logLevel: "error" });
  } catch (error) {
    return invalid(firstLine(messageOf(error)).replace(/:$/, ""));
  }
  const parsed = repositoryLayerSchema.safeParse(asMeant(document ?? {}));
  return parsed.success ? parsed.data : invalid(describeIssues(parsed.error));
}
