import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { done, plan, review } from "./replies.ts";
import { isRunning, writeFiles } from "./scratch.ts";

export const CALL_MICRO_USD = 10_000;
export const STUB_TOOLS = ["flock", "setsid"];

const usage = { inputTokens: 1, outputTokens: 1, cacheReadInputTokens: 0, cacheCreationInputTokens: 0 };
const result = (reply) =>
  JSON.stringify({
    type: "result",
    subtype: "success",
    is_error: false,
    result: "Done.",
    structured_output: reply,
    model_usage_since_last_result: { stub: { ...usage, costUSD: CALL_MICRO_USD / 1e6 } },
  });

/** Whoever works in a worktree takes its lock, and so does a child that is left behind. */
const enter = (folder) => `exec 9>"${folder}/lock-$(basename "$PWD")"
flock -n 9 || echo "overlap $role" >>${folder}/journal
setsid sleep 600 &`;

const program = (folder) => `#!/bin/sh
case $1 in
  --version) echo 0.0.0; exit ;;
  auth) echo '{"loggedIn":true}'; exit ;;
esac
session=session-$$ resumed=fresh
while [ $# -gt 0 ]; do
  case $1 in --resume) session=$2 resumed=resumed ;; --model) model=$2 ;; esac
  shift
done
head -n 1 >${folder}/prompt-$$
role=$(sed -En 's/.*("|\\\\n)You are (the |repairing)([a-z]*) .*/\\3/; T; s/^$/fixer/; p' ${folder}/prompt-$$)
echo "start $role $$ $resumed \${PWD##*/}" >>${folder}/journal
if [ $resumed = resumed ] && [ -e ${folder}/refusal ]; then cat ${folder}/refusal >&2; exit 1; fi
${enter(folder)}
. ${folder}/$role.sh
echo '{"type":"system","subtype":"init","session_id":"'$session'"}'
echo '{"type":"assistant","message":{"content":[{"type":"text","text":"The '$role' is at work."}]}}'
while [ -e ${folder}/hold ] || [ -e ${folder}/hold-$role ]; do sleep 0.02; done
cat ${folder}/$role.json
echo "end $role $$ $resumed \${PWD##*/}" >>${folder}/journal
cat >/dev/null
`;

/**
 * A `claude` that speaks the real stream format and keeps a journal. Like the real one, it exits only once its input
 * has closed. Its developer gets the greeting wrong, so a run takes one call each of the architect, the developer, the
 * fixer and the reviewer. `work` gives roles other shell lines.
 */
export function claudeStub(box, work = {}) {
  const folder = box.file("stub");
  const roles = {
    architect: [":", plan()],
    developer: ["echo helo >hello.txt", done()],
    fixer: ["echo hello >hello.txt", done()],
    reviewer: [":", review()],
    ...Object.fromEntries(Object.entries(work).map(([role, line]) => [role, [line, done()]])),
  };
  for (const [role, [line, reply]] of Object.entries(roles))
    writeFiles(folder, { [`${role}.sh`]: line, [`${role}.json`]: `${result(reply)}\n`, journal: "" });
  writeFiles(box.bin, {
    claude: program(folder),
    "check-greeting": `#!/bin/sh
role=check
${enter(folder)}
echo by-product >report.txt
cp README.md "$TMPDIR/README.md"; echo swapped >README.md
echo "The check is at work."
while [ -e ${folder}/hold-check ]; do sleep 0.02; done
cp "$TMPDIR/README.md" README.md
grep -x hello hello.txt
`,
  });
  const gate = (role) => join(folder, role ? `hold-${role}` : "hold");
  return {
    /** Keeps a role, or every agent, from finishing. */
    hold: (role) => writeFileSync(gate(role), ""),
    release: (role) => rmSync(gate(role), { force: true }),
    /** What it says, and does nothing else, when asked to continue a session. */
    refuseSessions: (words) => writeFileSync(join(folder, "refusal"), words),
    promptOf: ({ pid }) => JSON.parse(readFileSync(join(folder, `prompt-${pid}`), "utf8")).message.content,
    journal: () =>
      readFileSync(join(folder, "journal"), "utf8")
        .split("\n")
        .filter(Boolean)
        .map((line) => line.split(" "))
        .map(([what, role, pid, session, worktree]) => ({ what, role, pid: Number(pid), session, worktree })),
  };
}

/** The living processes whose working folder is below this one. Only a scratch folder's own can be among them. */
export function processesIn(folder) {
  if (!existsSync("/proc/self/cwd")) throw new Error("This test needs Linux, for /proc.");
  const worksThere = (pid) => {
    try {
      return `${readlinkSync(`/proc/${pid}/cwd`)}/`.startsWith(`${folder}/`);
    } catch {
      return false;
    }
  };
  return readdirSync("/proc")
    .map(Number)
    .filter((pid) => pid > 0 && worksThere(pid) && isRunning(pid));
}

/** As a power cut would. All are stopped first, so that none sees another die. */
export function killAllIn(folder) {
  for (let pids; (pids = processesIn(folder)).length > 0;)
    for (const signal of ["SIGSTOP", "SIGKILL"])
      for (const pid of pids)
        try {
          process.kill(pid, signal);
        } catch {
          // It has just ended.
        }
}
