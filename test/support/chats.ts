import { chatIn, drafting, lastOf } from "./assistant.ts";
import { mcpOverStdio } from "./mcp.ts";

const FAILED =
  "Nothing was delivered: `test -s invoice.txt` fails, because the agent wrote `invoices.txt`.\n\nResume it, and tell it the file's name.";

const script = {
  explorer: [
    {
      text: drafting("Invoices are built in one place, so a due date is a small change. **When is an invoice due?**", {
        title: "Show when an invoice is due",
        description: "Customers pay late, because an invoice names no date.\n\nPrint a due date below the total.",
        criteria: ["An invoice shows a date 14 days after it was issued", "It looks nice"],
        labels: ["invoices"],
        suggestions: ["After 14 days", "After 30 days"],
      }).say,
    },
  ],
  assistant: [
    { ifPrompt: "preview", text: "Reminders can go next. To look at an invoice meanwhile, confirm the command." },
    { text: "It is small and has testable criteria, so I have proposed the freestyle loop." },
  ],
  briefing: [{ text: FAILED }],
  developer: [{ files: { "invoices.txt": "Due\n" } }],
  fixer: [{}],
};

/** What the scripted assistant does with its tools. */
export async function useTools({ mcpServers: { railyard }, prompt }, context) {
  if (!railyard) return;
  const { call, client } = await mcpOverStdio(railyard);
  const [, specId] = /@spec:(\d+)/.exec(prompt.split("## To answer now")[1]);
  context.emit({ type: "tool_use", text: "mission propose_launch" });
  await call("mission", {
    action: "propose_launch",
    specIds: [Number(specId)],
    loopId: "freestyle",
    why: "It waits for nothing else.",
  });
  if (prompt.includes("preview"))
    await call("mission", { action: "propose_process", command: "npm run dev -- --port 4000" });
  await client.close();
}

/** An exploration, and a mission with a failed run, its briefing and two open cards. */
export async function chats(api, { projectId, configure }) {
  await configure({ "providers.claude.script": script, checks: ["test -s invoice.txt"], maxAttempts: 1 });
  const exploration = await chatIn(api, projectId, { explore: {} });
  await exploration.say("Customers keep paying late");
  const first = await api.saveExploration(exploration.here);
  await api.updateMission({ ...exploration.here, draft: { title: "Print the due date" } });
  const second = await api.createSpec({ projectId, title: "Remind customers of an unpaid invoice" });

  const mission = await chatIn(api, projectId, { level: "autonomous" });
  const card = lastOf(await mission.say(`Get @spec:${first.id} built`), "launch");
  await api.launchProposal({ ...mission.here, entryId: card.id });
  await mission.until(({ entries }) => entries.at(-1).text === FAILED);
  await mission.say(`Line up @spec:${second.id}, and give me a preview`);
  return { exploration: exploration.here, mission: mission.here };
}
