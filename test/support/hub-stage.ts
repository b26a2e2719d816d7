/** The part of a stage for `forgeConformance` that any stand-in over a hub with a fork has. */
export function hubStage(repo, hub) {
  function push(remote, branch, file) {
    const known = repo.git("branch", "--list", `${remote}/${branch}`) !== "";
    repo.git("switch", "--quiet", ...(known ? [] : ["--create"]), `${remote}/${branch}`, ...(known ? [] : ["main"]));
    const commit = repo.commit({ [file]: "x\n" });
    repo.git("push", "--quiet", remote, `HEAD:refs/heads/${branch}`);
    return commit;
  }
  const at = (number) => hub.prs[number - 1];
  hub.writers.push("ana");
  return {
    remote: repo.git("config", "remote.upstream.url"),
    people: { writer: "ana", reader: "stranger" },
    push: (branch, file) => push("upstream", branch, file),
    fork(branch, file) {
      push("origin", branch, file);
      return { host: hub.host, path: "dev/app" };
    },
    comment: (number, comment) => void at(number).comments.push({ ...comment, line: 1 }),
    approve: (number, approval) => void at(number).comments.push({ ...approval, state: "APPROVED" }),
    check: (number, state, log) => hub.setChecks(at(number), { name: "test", state, log }),
    holdsLogs: true,
    protect: () => void (hub.rules.requiredChecks = true),
    parentsOfMain: () => hub.remote.git("rev-parse", "main^@").split("\n"),
  };
}
