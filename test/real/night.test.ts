import { readFileSync, writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { processesIn } from "../support/claude-stub.ts";
import { cliIn, freestyle } from "../support/cli.ts";
import { clientOf } from "../support/client.ts";
import { hubFor } from "../support/hub.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { githubStandIn, TOKEN } from "./github-stand-in.ts";

const [CONFLICTS, CLASHES, QUOTA, FAILS] = [2, 4, 11, 26];
const numbers = Array.from({ length: 30 }, (_, index) => index + 1);

/** Four stand alone. Then come diamonds of four, each on the foot of the one two before it, and two on the last. */
function needsOf(id) {
  if (id <= 4) return [];
  if (id > 28) return [id === 29 ? 28 : 24];
  const top = id - ((id - 5) % 4);
  return [top > 12 ? [top - 5] : [], [top], [top], [top + 1, top + 2]][id - top];
}

/** Each part names the parts that it needs. The names that parts claim must differ. */
const CHECK = `for need in $(cat parts/*); do test -f parts/$need || exit 1; done
! grep -q '^<<<<<<<' shared.txt && test -z "$(cat claims/* | sort | uniq -d)"
`;

/** The first four wait for each other, so that none starts from another's merge. */
const AGENT = `id=$(sed -n 's/^PART //p' | head -1)
case $RAILYARD_ROLE in
  resolver) echo both >shared.txt ;;
  fixer) for claim in claims/*; do echo $claim >$claim; done ;;
  developer)
    if [ $id = ${QUOTA} ] && mkdir $HOME/limited; then echo "You've hit your limit · try again in 2 seconds"; exit; fi
    touch $HOME/began-$id
    while [ $id -le 4 ] && [ $(ls $HOME/began-[1-4] | wc -l) -lt 4 ]; do sleep 0.05; done
    for need in $(cat $HOME/needs-$id); do test -f parts/$need || echo "lacks $id" >>$HOME/journal; done
    cp $HOME/needs-$id parts/$id
    case $id in 1 | ${CONFLICTS}) echo $id >shared.txt ;; 3 | ${CLASHES}) echo same >claims/$id ;; ${FAILS}) echo nothing >parts/$id ;; esac ;;
esac
[ $id = ${FAILS} ] || echo "$RAILYARD_ROLE $id" >>$HOME/journal
`;

async function protectedForge(box, repo) {
  const hub = hubFor(box, repo, { host: "github.com" });
  hub.rules = { methods: ["squash"], requiredChecks: true };
  writeFileSync(`${hub.remote.path}/hooks/update`, '#!/bin/sh\ntest "$1" != refs/heads/main\n', { mode: 0o755 });
  // For some, the forge's checks are still running at the first looks.
  hub.checksOf = (pr) => {
    pr.looks = (pr.looks ?? 0) + Number(!pr.draft);
    return [{ name: "ci", state: pr.number % 10 === 0 && pr.looks < 6 ? "pending" : "passed" }];
  };
  await githubStandIn(hub, box.file("gh.sock"));
  writeFiles(box.env.HOME, { ".config/gh/config.yml": `version: 1\nhttp_unix_socket: ${box.file("gh.sock")}\n` });
  return hub;
}

it.each(["local merges", "a protected, squash-only forge"])(
  "takes thirty specs through a conflict, a failure, a quota hold and two kills, with %s",
  async (kind) => {
    const box = scratch({ tools: ["gh", "uniq", "tar"], env: { GH_TOKEN: TOKEN } });
    const repo = box.repository({ "check.sh": CHECK, "shared.txt": "none\n", "parts/0": "", "claims/0": "" });
    const hub = kind === "local merges" ? undefined : await protectedForge(box, repo);
    const base = hub?.remote ?? repo;
    const first = base.git("rev-parse", "main");
    const cli = cliIn(box, repo.path);
    await cli(["config", "set", "watchIntervalSeconds", "1"]);
    const client = () => clientOf(box, cli);
    const { id: projectId } = await client().openProject({ path: repo.path });
    for (const id of numbers) {
      writeFiles(box.env.HOME, { [`needs-${id}`]: needsOf(id).join("\n") + "\n", "agent.sh": AGENT });
      await client().createSpec({
        projectId,
        title: `Part ${id}`,
        description: `PART ${id}`,
        prerequisites: needsOf(id),
      });
    }

    const night = cli.launch([
      "autopilot",
      "--all",
      "--accept",
      ...freestyle("sh $HOME/agent.sh", "sh check.sh"),
      "--json",
    ]);
    for (const moment of [/#7 +running/, /started again[^]*#1[3-9] +landing/]) {
      await night.printed(moment);
      process.kill(cli.server().pid, "SIGKILL");
    }
    const { code, stderr, json } = await night.finished;

    const expected = (id) => (id === FAILS ? "failed" : [28, 29].includes(id) ? "blocked" : "merged");
    const standings = Object.fromEntries(
      json.specs.map(({ id, standing, message }) => [id, standing === expected(id) ? standing : message]),
    );
    expect(standings).toEqual(Object.fromEntries(numbers.map((id) => [id, expected(id)])));
    expect([code, json.status, stderr.match(/started again/g).length]).toEqual([1, "waiting", 2]);
    expect(stderr).toMatch(/#11 +running .*limit/i);

    const merged = numbers.filter((id) => expected(id) === "merged");
    const journal = readFileSync(box.file("home/journal"), "utf8").trim().split("\n");
    const others = journal.filter((line) => !line.startsWith("developer")).toSorted((a, b) => a.localeCompare(b));
    expect(others).toEqual([expect.stringMatching(/^fixer [34]$/), expect.stringMatching(/^resolver [12]$/)]);
    expect(journal.length, "an agent's finished turn was repeated").toBe(merged.length + 2);

    const commits = base.git("rev-list", "--first-parent", "--reverse", `${first}..main`).split("\n");
    const order = commits.map((commit) =>
      Number(base.git("diff", "--name-only", `${commit}^`, commit, "--", "parts").slice(6)),
    );
    expect(order.toSorted((a, b) => a - b)).toEqual(merged);
    for (const [at, id] of order.entries()) expect(order.slice(0, at)).toEqual(expect.arrayContaining(needsOf(id)));

    const proven = new Set();
    await client().cancelAutopilot({ projectId, autopilotId: json.autopilotId });
    for await (const { type, runId, data } of client().events({ after: 0 })) {
      if (type === "autopilot.updated" && data.state === "cancelled") break;
      if (type === "run.updated" && data.status === "succeeded")
        proven.add((await client().getRun({ projectId, runId })).verifiedTree);
    }
    for (const commit of commits) {
      expect(proven, "the base advanced to a tree without a receipt").toContain(base.treeOf(commit));
      box
        .at(box.root)
        .sh(`mkdir at-${commit}; cd at-${commit}; git -C ${base.path} archive ${commit} | tar x; sh check.sh`);
    }
    expect(hub?.prs.map(({ state }) => state)).toEqual(hub && merged.map(() => "merged"));
    await cli(["stop"]);
    expect([processesIn(box.root), repo.git("status", "--porcelain")]).toEqual([[], ""]);
  },
  400_000,
);
