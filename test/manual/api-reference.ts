import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, textOf } from "./pages.ts";

const CORE = "packages/core/src";
const PROJECT = "/projects/:projectId";

const code = (text) => `\`${text}\``;
const codes = (names) => names.map(code).join(", ");

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

const ONLY_FOR = {
  people: "Not for agents.",
  missions: "Only for a mission's assistant.",
  workers: "Only for workers.",
};

function restrictions({ adminFields = [], actionTiers = {}, approvals = [], onlyFor }) {
  const actions = groupBy(Object.keys(actionTiers), (action) => actionTiers[action]);
  return [
    ...[...actions].map(([tier, names]) => `Needs ${code(tier)} for the action ${codes(names)}.`),
    adminFields.length > 0 && `Needs ${code("admin")} for ${codes(adminFields)}.`,
    approvals.length > 0 && `No agent may give ${codes(approvals)}.`,
    ONLY_FOR[onlyFor],
  ];
}

function entry([name, operation]) {
  const { method, path, tier, status, stream, summary } = operation;
  const route = `${method} ${path.replace(`${PROJECT}/`, "~/")}`;
  const traits = [code(route), tier, status, stream && "stream"].filter(Boolean).join(", ");
  return `- **${name}** (${traits}): ${[`${summary}.`, ...restrictions(operation)].filter(Boolean).join(" ")}`;
}

/** The catalog is flat, so an operation's capability is taken from the folder that defines it. */
function byCapability(operations) {
  const files = readdirSync(join(ROOT, CORE), { recursive: true })
    .filter((file) => file.endsWith("operations.ts"))
    .map((file) => ({ folder: file.split("/")[0], text: textOf(join(CORE, file)) }));
  return groupBy(Object.entries(operations), ([name]) => {
    const file = files.find(({ text }) => text.includes(`\n  ${name}: defineOperation(`));
    if (!file) throw new Error(`No operations.ts in ${CORE} has "${name}: defineOperation(".`);
    return file.folder;
  });
}

const titleOf = (folder) => folder.replace("-", " ").replace(/^mcp|^./, (start) => start.toUpperCase());

export function apiReference(operations, errorStatus) {
  const byStatus = groupBy(Object.keys(errorStatus), (error) => errorStatus[error]);
  return [
    "## Operations",
    `Each has its route below \`/api\`, where \`~\` stands for \`${PROJECT}\`, its tier, and the status of a success unless\nthat is 200.`,
    ...[...byCapability(operations)].map(([folder, all]) => `### ${titleOf(folder)}\n\n${all.map(entry).join("\n")}`),
    "## Error codes",
    "The OpenAPI document says which of these each operation can give.",
    [...byStatus]
      .toSorted(([a], [b]) => a - b)
      .map(([status, errors]) => `- **${status}:** ${codes(errors.toSorted())}`)
      .join("\n"),
  ].join("\n\n");
}
