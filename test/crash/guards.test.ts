import { expect, it } from "vitest";
import { simulate } from "./simulation.ts";

const nothingThere = async () => ({ exitCode: null, stderr: "" });

it.each([
  [
    "reading a call that ended unseen",
    /^within a program/,
    "finishes",
    { processes: { attach: nothingThere } },
    /a finished call was repeated/,
  ],
  [
    "ending strays",
    /^within a program/,
    "works on",
    { processes: { attach: nothingThere, endStrays: async () => {} } },
    /two agents in a worktree/,
  ],
  [
    "looking for the pull request first",
    /^after forge create/,
    "finishes",
    { forge: { find: async () => [] } },
    /a second pull request/,
  ],
])("the harness fails without %s", async (_guard, point, fate, tamper, promise) => {
  const [points] = await simulate({ stops: [] }, tamper);
  const schedule = { stops: [points.findIndex((label) => point.test(label))], fate };
  await simulate(schedule);
  await expect(simulate(schedule, tamper)).rejects.toThrow(promise);
});
