const PROJECT = "/projects/:projectId";

const code = (text) => `\`${text}\``;
const codes = (names) => names.map(code).join(", ");

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

const ONLY_FOR = { people: "Not for agents.", missions: "Only for a mission's assistant.", workers: "Only for workers." };

function restrictions({ adminFields = [], actionTiers = {}, approvals = [], onlyFor }) {
  const actions = groupBy(Object.keys(actionTiers), (action) => actionTiers[action]);
  return [
    ...[...actions].map(([tier, names]) => `Needs ${code(tier)} for the action ${codes(names)}.`),
    adminFields.length > 0 && `Needs ${code("admin")} for ${codes(adminFields)}.`,
    approvals.length > 0 && `No agent may give ${codes(approvals)}.`,
    ONLY_FOR[onlyFor],
  ];
}

function entry([name, operation], errorStatus) {
  const { method, path, tier, status, stream, summary, errors, invalidInput } = operation;
  const route = `${method} ${path.replace(`${PROJECT}/`, "~/")}`;
  const traits = [code(route), tier, status, stream && "stream"].filter(Boolean).join(", ");
  const refusals = [...new Set([invalidInput ?? [], errors].flat())].filter((error) => errorStatus[error] !== 404);
  const about = [`${summary}.`, ...restrictions(operation), refusals.length > 0 && `Errors: ${codes(refusals)}.`];
  return `- **${name}** (${traits}): ${about.filter(Boolean).join(" ")}`;
}

/** A section for each first word of a route. Those of one or two operations share the last. */
function sections(operations) {
  const wordOf = ([, { path }]) => path.replace(`${PROJECT}/`, "/").split("/")[1];
  const byWord = groupBy(Object.entries(operations), wordOf);
  const large = [...byWord].filter(([, all]) => all.length > 2);
  return [...large, ["Others", [...byWord.values()].filter((all) => all.length <= 2).flat()]];
}

export function apiReference(operations, errorStatus) {
  const byStatus = groupBy(Object.keys(errorStatus), (error) => errorStatus[error]);
  return [
    "## Operations",
    `Each has its route below \`/api\`, where \`~\` stands for \`${PROJECT}\`, its tier, and the status of a success unless that is 200.\n` +
      "Its errors leave out those that are 404, and those of any request, such as `invalid_request` and `tier_required`.",
    ...sections(operations).map(([word, all]) => `### ${word}\n\n${all.map((one) => entry(one, errorStatus)).join("\n")}`),
    "## Error codes",
    [...byStatus]
      .toSorted(([a], [b]) => a - b)
      .map(([status, errors]) => `- **${status}:** ${codes(errors.toSorted())}`)
      .join("\n"),
  ].join("\n\n");
}
