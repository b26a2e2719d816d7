import { readFileSync } from "node:fs";
import { writeFiles } from "./scratch.ts";

const PROGRAM = readFileSync(new URL("assistant.mjs", import.meta.url), "utf8");

/**
 * Puts a `claude` on the PATH. The script maps words to steps, and the first entry whose words are in the new message, or
 * in the prompt of a call that has none, is played. A step is `{ say }`, `{ shell }`, `{ listen }` or `{ tool, input }`.
 */
export function assistantStub(box, script) {
  const folder = box.file("assistant");
  writeFiles(folder, { "claude.mjs": PROGRAM, "script.json": JSON.stringify(script), journal: "" });
  writeFiles(box.bin, {
    claude: `#!/bin/sh
case $1 in
  --version) echo 0.0.0; exit ;;
  auth) echo '{"loggedIn":true}'; exit ;;
esac
exec ${process.execPath} ${folder}/claude.mjs ${folder} "$@"
`,
  });
  const noted = (field) =>
    readFileSync(`${folder}/journal`, "utf8")
      .split("\n")
      .filter(Boolean)
      .flatMap((line) => JSON.parse(line)[field] ?? []);
  return { folder, noted };
}

export const tool = (name, action, input = {}) => ({ tool: name, input: { action, ...input } });
export const drafting = (words, fields) => ({ say: `${words}\n\n\`\`\`spec-draft\n${JSON.stringify(fields)}\n\`\`\`` });

/** A chat, with ways to speak in it and to wait for it. */
export async function chatIn(railyard, projectId, options = {}) {
  const here = { projectId, missionId: (await railyard.createMission({ projectId, ...options })).id };
  async function until(holds) {
    for await (const _ of railyard.events({ projectId, after: 0 })) {
      const mission = await railyard.getMission(here);
      if (holds(mission)) return mission;
    }
    throw new Error("The events ended");
  }
  const rested = () =>
    until(({ entries }) => !entries.some(({ kind, state }) => kind === "turn" && state === "running"));
  return {
    here,
    until,
    rested,
    send: (text, fields) => railyard.sayToMission({ ...here, text, ...fields }),
    say: (text) => railyard.sayToMission({ ...here, text }).then(rested),
    /** Until the running turn has said these words. */
    async hears(words) {
      const { working } = await until((mission) => mission.working);
      for await (const { text } of railyard.readTurn({ ...here, entryId: working.turnId })) if (text === words) return;
      throw new Error(`The turn ended without saying ${words}`);
    },
  };
}

export const outline = ({ entries }) => entries.map(({ kind, state }) => `${kind}:${state}`);
export const lastOf = ({ entries }, kind) => entries.findLast((entry) => entry.kind === kind);
