/**
 * What a forge knows, over real bare repositories: `acme/app`, and with `fork` also `dev/app`.
 * Both the in-process forge and the stand-in for GitHub's API are faces of it.
 */
export function hubFor(
  box,
  repo,
  { host = "forge.test", server = `https://${host}`, fork = false, home = "acme/app" } = {},
) {
  const bare = (path) => box.at(box.file(`remotes/${path}.git`));
  for (const [name, path] of Object.entries(fork ? { upstream: home, origin: "dev/app" } : { origin: home }))
    repo.sh(`git clone -q --bare . ${bare(path).path}; git remote add ${name} ${server}/${path}.git`);
  repo.git("config", "--global", `url.${box.file("remotes")}/.insteadOf`, `${server}/`);
  const remote = bare(home);

  const hub = {
    host,
    remote,
    bare,
    prs: [],
    /** By commit: `{ name, state, log }`. */
    checks: new Map(),
    writers: ["dev"],
    rules: { methods: ["merge", "squash"], requiredChecks: false },

    headOf: (pr) => pr.frozenHead ?? bare(pr.headRepository).git("rev-parse", pr.headBranch),
    checksOf: (pr) => hub.checks.get(hub.headOf(pr)) ?? [],
    isBlocked: (pr) =>
      hub.rules.requiredChecks &&
      !(hub.checksOf(pr).length > 0 && hub.checksOf(pr).every(({ state }) => state === "passed")),

    open(fields) {
      const number = hub.prs.length + 1;
      const pr = {
        number,
        state: "open",
        draft: false,
        body: "",
        title: "",
        baseBranch: "main",
        headRepository: home,
        comments: [],
        ...fields,
      };
      remote.git("rev-parse", "--verify", pr.baseBranch);
      hub.headOf(pr);
      hub.prs.push({ ...pr, url: `https://${host}/${home}/pull/${number}` });
      return hub.prs.at(-1);
    },

    setState(pr, state) {
      if (pr.state === "merged") throw new Error("The pull request is already merged");
      pr.frozenHead = state === "open" ? undefined : hub.headOf(pr);
      pr.state = state;
    },

    merge(pr, method = "squash") {
      if (!hub.rules.methods.includes(method)) throw new Error(`${method} merges are not allowed on this repository`);
      const head = hub.headOf(pr);
      remote.git("fetch", "--quiet", bare(pr.headRepository).path, head);
      const parents = ["-p", pr.baseBranch, ...(method === "merge" ? ["-p", head] : [])];
      const tree = remote.git("merge-tree", "--write-tree", pr.baseBranch, head);
      remote.git(
        "update-ref",
        `refs/heads/${pr.baseBranch}`,
        remote.git("commit-tree", ...parents, "-m", pr.title || "Merge", tree),
      );
      hub.setState(pr, "merged");
    },

    setChecks(pr, ...checks) {
      hub.checks.set(hub.headOf(pr), checks);
      if (pr.autoMerge && !hub.isBlocked(pr)) hub.merge(pr, pr.autoMerge);
    },

    /** Someone else pushes a commit. */
    push(branch, files, from = branch) {
      box.at(box.root).sh(`rm -rf other; git clone -q -b ${from} ${remote.path} other`);
      const other = box.at(box.file("other"));
      const commit = other.commit(files, "Someone else's work");
      other.git("push", "--quiet", "origin", `HEAD:refs/heads/${branch}`);
      return commit;
    },
  };
  return hub;
}

function methodsOf(hub) {
  function view(pr) {
    const headCommit = hub.headOf(pr);
    const checks = hub.checks.get(headCommit) ?? [];
    return { ...pr, headCommit, checks: checks.map((check) => ({ url: null, ...check })) };
  }
  function find(number) {
    if (!hub.prs[number - 1]) throw Object.assign(new Error("No such pull request"), { notFound: true });
    return hub.prs[number - 1];
  }
  return {
    get: (number) => view(find(number)),
    find: (branch) => hub.prs.filter(({ headBranch }) => headBranch === branch).map(view),
    create: ({ head, ...fields }) => view(hub.open({ ...fields, headRepository: head.path, draft: true })),
    setBody: (number, body) => void Object.assign(find(number), { body }),
    setBase: (number, baseBranch) => void Object.assign(find(number), { baseBranch }),
    publish: (number) => void Object.assign(find(number), { draft: false }),
    close: (number) => hub.setState(find(number), "closed"),
    reopen: (number) => hub.setState(find(number), "open"),
    merge: (number, { method, whenReady }) =>
      whenReady && hub.isBlocked(find(number))
        ? void Object.assign(find(number), { autoMerge: method ?? "squash" })
        : hub.merge(find(number), method ?? "squash"),
    cancelAutoMerge: (number) => void Object.assign(find(number), { autoMerge: undefined }),
    comments: (number) =>
      find(number).comments.map((comment, index) => ({ id: `${index}`, path: null, line: null, ...comment })),
    canWrite: (author) => hub.writers.includes(author),
    log: (check) => check.log ?? null,
  };
}

/** The hub as a forge plugin. `failures` holds, by method, errors to throw in turn; one marked `late` comes after the effect. */
export function forgePluginOver(getHub) {
  const calls = [];
  const failures = {};
  const open = (repository, { signal }) =>
    Object.fromEntries(
      Object.entries(methodsOf(getHub(repository))).map(([name, method]) => [
        name,
        async (...args) => {
          calls.push(name);
          const failure = failures[name]?.shift();
          if (failure && !failure.late) throw failure;
          const result = method(...args);
          await failure?.hang?.(signal);
          if (failure) throw failure;
          return result;
        },
      ]),
    );
  const forge = {
    id: "test",
    name: "Test",
    variables: [],
    recognise: async (address) => (address.host === "forge.test" ? address : null),
    open,
  };
  return { calls, failures, plugin: { id: "test", apiVersion: 1, setup: () => ({ forges: [forge] }) } };
}
