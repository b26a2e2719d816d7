export const design = {
  name: "Tally",
  pitch: "A command that tracks what you spend.",
  audience: "People who live in a terminal",
  coreFlow: "Add an expense, list the expenses, and read a month's sum.",
  platform: "Command line",
  stack: "Node, a JSON file, and node:test",
  assumptions: ["One currency"],
  milestones: [
    { title: "A working ledger", goal: "Expenses can be added, listed and summed." },
    { title: "Export", goal: "A month can be taken to a spreadsheet.", plannedSpecs: ["Export as CSV"] },
  ],
};

const entry = (title, fields = {}) => ({
  kind: "feature",
  title,
  summary: `${title}, with its tests.`,
  priority: "medium",
  labels: ["ledger"],
  needs: [],
  ...fields,
});

const outline = [
  entry("Set up the package", { kind: "scaffold" }),
  entry("Add an expense"),
  entry("List the expenses", { needs: [1] }),
  entry("Sum up a month", { needs: [2, 3] }),
  entry("Test the whole journey", { kind: "verification", needs: [4] }),
];

const numbered = (length, text) => Array.from({ length }, (_, index) => `${text} ${index + 1}`);

export const body = (fields = {}) => ({
  problem: "Someone who spends money all day cannot say in the evening where it went. ".repeat(3),
  solution: "Add a module with one function, which takes the ledger and gives a new one. ".repeat(7),
  outOfScope: numbered(3, "Currency"),
  considerations: numbered(5, "Limit"),
  complexity: "Low",
  complexityReason: "One module",
  criteria: numbered(6, "A test shows the sum of ledger"),
  ...fields,
});

export const says = (reply, fields = {}) => ({
  text: `Here it is:\n${JSON.stringify(reply)}`,
  costUsd: 0.25,
  ...fields,
});

const writes = (...places) =>
  says(Object.fromEntries(places.map((place) => [`spec${place}`, body()])), {
    ifPrompt: `Write ${places.map((place) => `spec${place}`).join(" and ")} of`,
  });

/** For the scripted provider: an interview of two turns, and the specs of both milestones. */
export const builderScript = {
  interviewer: [
    says({ message: "Where should it **run**?", suggestions: ["In a terminal"], blueprint: { name: "Tally" } }),
    says({ message: "Nothing is open.", blueprint: design }, { ifPrompt: "In a terminal" }),
  ],
  "milestone-planner": [
    says({ specs: outline }),
    says({ specs: [entry("Export as CSV")] }, { ifPrompt: "of milestone M2", shell: "ls >$HOME/planned-from" }),
  ],
  "milestone-writer": [writes(1, 2), writes(3, 4), writes(5), writes(1)],
};

/** The blueprint once no model works on it. */
export async function rested(api, begun) {
  let last;
  for await (const blueprint of api.watchBlueprint({ blueprintId: (await begun).id })) last = blueprint;
  return last;
}

/** A blueprint whose project can be created. */
export async function readyBlueprint(api, agent = {}) {
  const { id: blueprintId } = await rested(
    api,
    api.startBlueprint({ ...agent, idea: "Track spending. In a terminal" }),
  );
  return rested(api, api.planMilestone({ ...agent, blueprintId }));
}

/** A forge that makes repositories, as bare ones in the scratch machine. Each call goes through `around`. */
export function hostingPlugin(box, around = (_name, act) => act()) {
  const made = new Map();
  const repositories = {
    find: async (name) => around("find", async () => made.get(name) ?? null),
    createPrivate: async (name) =>
      around("create", async () => {
        if (made.has(name)) throw new Error("The name is taken");
        box.at(box.root).git("init", "--quiet", "--bare", `${name}.git`);
        return made.set(name, { url: box.file(`${name}.git`), isPrivate: true }).get(name);
      }),
  };
  const forge = {
    id: "test",
    name: "Test",
    variables: [],
    recognise: async () => null,
    open: () => ({}),
    repositories,
  };
  return { made, plugin: { id: "test", apiVersion: 1, setup: () => ({ forges: [forge] }) } };
}
