// A plugin of version 1 that uses every extension point. It stands for those that others have written: never edit it.
// It calls no model, and its forge and its tracker are one JSON file.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import {
  addUsage,
  API_VERSION,
  callService,
  csv,
  defineObserver,
  definePlugin,
  defineProvider,
  defineStep,
  defineTracker,
  jsonFile,
  jsonLine,
  keyword,
  serviceUrl,
  shaped,
  stepQueue,
} from "railyard/plugin";
import { z } from "zod";

/** Gives a function that reads the file, has it changed, and writes it. */
const recordIn = (file) => (use) => {
  const empty = { pulls: [], issues: [], told: [], delivered: [] };
  const record = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : empty;
  const result = use(record);
  writeFileSync(file, JSON.stringify(record));
  return result;
};

const AGENT = `grep -c . >/dev/null || exit 3
echo "$1 by $2 with $FIRST_KEY$MORE" >>notes.txt
echo 'stray text'
echo '{"say":"Wrote a note."}'
echo '{"usage":{"inputTokens":1000,"outputTokens":100,"cacheReadTokens":0,"cacheWriteTokens":0}}'`;

const provider = defineProvider({
  id: "first",
  name: "First",
  models: ["first-1"],
  defaultModel: "first-1",
  aliases: { latest: "first-1" },
  efforts: ["low"],
  prices: [{ model: "first-1", input: 1, output: 10 }],
  capabilities: { resume: true, structuredReply: false, reportsCost: false, reportsUsage: true, reattach: true },
  variables: ["FIRST_*"],
  variablesFor: ({ also }) => (also ? [also] : []),
  localFiles: [".first"],
  state: () => ({ paths: ["~/.first"] }),
  options: z.strictObject({ also: z.string().optional() }),

  async detect({ run, env }) {
    const { exitCode, stdout } = await run("sh", ["-c", "echo 1.0"], env);
    return exitCode === 0
      ? { ready: true, version: stdout.trim(), billing: "api" }
      : { ready: false, message: "There is no sh. Install one." };
  },

  async call({ prompt, role, model, env, sessionId }, { spawn, emit }) {
    const usages = [];
    let text = "";
    function onLine(line) {
      const event = jsonLine(line);
      if (event?.say) emit({ type: "text", text: (text = event.say) });
      if (event?.usage && usages.push(event.usage)) emit({ type: "usage", usage: addUsage(usages) });
    }
    emit({ type: "session", sessionId: sessionId ?? "first-session" });
    const args = ["-c", AGENT, "sh", role, model];
    const { exitCode, stderr } = await spawn({ command: "sh", args, env, stdin: prompt, onLine });
    const result = { text, model, usage: addUsage(usages) };
    return exitCode === 0 ? result : { ...result, failure: { kind: "error", message: stderr || `exit ${exitCode}` } };
  },

  interactive: ({ env, sessionId }) => ({ command: "sh", args: ["-c", 'echo "In $0"; cat', `${sessionId}`], env }),
});

const step = defineStep({
  id: "stamp",
  name: "Stamp",
  summary: "Writes down what the run has done so far.",
  config: z.object({ file: z.string().default("stamp.json") }),
  outcomes: ["stamped", "empty"],
  async run({ config, specs, results, changedFiles, read, write, shell, log }) {
    const files = await changedFiles();
    if (files.length === 0) return { outcome: "empty", feedback: "Nothing has changed." };
    const { output } = await shell('echo "$WORD"', { WORD: "hello" });
    const seen = { title: specs[0].title, last: results.at(-1).outcome, files, text: await read(files[0]) };
    await write(config.file, JSON.stringify({ ...seen, output: output.trim() }));
    log("Stamped.");
    return { outcome: "stamped", summary: "It is stamped", output: files.join() };
  },
});

const importer = {
  id: "first",
  name: "First's lists",
  extensions: ["first"],
  recognise: (files) => files.filter(({ path }) => path.endsWith(".first")),
  async read([file], { readMarkdown }) {
    const records = jsonFile(file).map((text, index) => {
      const { title, description, criteria } = readMarkdown(text);
      return { where: `item ${index + 1}`, key: keyword(title), title, description, criteria, priority: "high" };
    });
    return { records, skipped: [], notes: [`${file.path} is a list.`] };
  },
  exporter: {
    makes: "file",
    write: async (specs) => [{ name: "specs.csv", text: csv(specs.map(({ id, title }) => [id, title])) }],
  },
};

/** Its repositories are bare ones in the folder `remotes`. */
const forgeOver = (record, remotes) => ({
  id: "first",
  name: "First",
  variables: ["FIRST_FORGE_TOKEN"],
  recognise: async ({ host, path }) => (host === "first.test" ? { host, path } : null),
  open({ host, path }, { run, env }) {
    const git = async (...args) =>
      (await run({ command: "git", args: ["-C", `${remotes}/${path}.git`, ...args], env })).stdout.trim();
    const change = async (number, fields) => void record(({ pulls }) => Object.assign(pulls[number - 1], fields));
    const view = async (pull) => ({ ...pull, headCommit: pull.headCommit ?? (await git("rev-parse", pull.headBranch)) });
    const get = (number) => view(record(({ pulls }) => pulls[number - 1]));
    return {
      get,
      find: (branch) => Promise.all(record(({ pulls }) => pulls.filter((one) => one.headBranch === branch)).map(view)),
      create({ head, headBranch, baseBranch, body }) {
        const number = record(({ pulls }) => pulls.length + 1);
        const fields = { number, url: `https://${host}/${path}/${number}`, state: "open", draft: true, checks: [] };
        record(({ pulls }) => pulls.push({ ...fields, body, headBranch, baseBranch, headRepository: head.path }));
        return get(number);
      },
      setBody: (number, body) => change(number, { body }),
      setBase: (number, baseBranch) => change(number, { baseBranch }),
      publish: (number) => change(number, { draft: false }),
      close: (number) => change(number, { state: "closed" }),
      reopen: (number) => change(number, { state: "open" }),
      async merge(number, { commit }) {
        await git("update-ref", `refs/heads/${(await get(number)).baseBranch}`, commit);
        await change(number, { state: "merged", headCommit: commit });
      },
      cancelAutoMerge: async () => {},
      comments: async () => [],
      canWrite: async () => true,
      log: async () => null,
    };
  },
});

const observerOver = (record) =>
  defineObserver({
    id: "first-bell",
    name: "First's bell",
    summary: "Tells of each run that succeeds.",
    config: z.object({ word: z.string(), url: serviceUrl.optional() }),
    secrets: ["word"],
    describe: ({ url }) => (url ? new URL(url).host : "a file"),
    async validate({ config }) {
      if (config.word === "wrong") throw new Error("That is the wrong word. Give another.");
    },
    test: async ({ config }) => `Its word has ${config.word.length} letters.`,
    wants: ({ type, runId, data }) => (type === "run.updated" && data.status === "succeeded" ? { subject: runId } : null),
    async send({ id, event, isRepeat }, { config, railyard, signal }) {
      const { title } = await railyard.findRun({ runId: event.runId });
      record(({ told }) => told.push(title));
      if (!config.url) return "noted";
      const json = { id, title, isRepeat, word: config.word };
      const answer = await callService({ service: "The bell", url: config.url, method: "POST", json, signal });
      return shaped("The bell", z.object({ heard: z.string() }), answer).heard;
    },
  });

const STATUSES = { todo: "Open", in_progress: "Doing", on_review: "Review", done: "Done", cancelled: "Dropped" };

function trackerOver(record) {
  const find = (id) => record(({ issues }) => issues.find((issue) => issue.id === id));
  const view = ({ comments: _comments, ...issue }) => ({
    key: `FIRST-${issue.id}`,
    ref: `FIRST-${issue.id}`,
    url: `https://first.test/issues/${issue.id}`,
    body: "",
    labels: [],
    priority: null,
    marker: null,
    isTrusted: true,
    updatedAt: "2026-01-01T00:00:00Z",
    ...issue,
    statusName: STATUSES[issue.status],
  });
  const change = async (id, fieldsOf) =>
    void record(({ issues }) => {
      const issue = issues.find((one) => one.id === id);
      Object.assign(issue, fieldsOf(issue), { updatedAt: new Date().toISOString() });
    });
  return defineTracker({
    id: "first-issues",
    name: "First's issues",
    summary: "Keeps issues in a file.",
    config: z.object({}),
    secrets: [],
    describe: () => "a file",
    test: async () => "It is there.",
    place: () => "first.test",
    createsIssues: () => false,
    list: async () => ({
      issues: record(({ issues }) => issues.map((issue) => ({ ...view(issue), isWanted: true }))),
      next: null,
    }),
    get: async ({ id }) => (find(id) ? view(find(id)) : null),
    async create({ title, body, labels, marker }) {
      const id = record(({ issues }) => `${issues.length + 1}`);
      record(({ issues }) => issues.push({ id, title, body, labels, marker, status: "todo" }));
      return { id, key: `FIRST-${id}` };
    },
    edit: ({ id }, { addLabels, removeLabels, ...fields }) =>
      change(id, ({ labels = [] }) => ({
        ...fields,
        labels: [...labels.filter((label) => !removeLabels.includes(label)), ...addLabels],
      })),
    asStored: async (body) => body,
    statusNames: async () => STATUSES,
    transitions: async () => Object.entries(STATUSES).map(([status, statusName]) => ({ id: status, status, statusName })),
    move: ({ id }, { status }) => change(id, () => ({ status })),
    comment: ({ id }, note) => change(id, ({ comments = [] }) => ({ comments: [...comments, note] })),
    hasComment: async ({ id }, marker) => (find(id).comments ?? []).some((note) => note.marker === marker),
  });
}

/** It gives no invitation, so workers get their steps through the coordinator. */
const schedulerOver = (record, logger) => ({
  id: "first",
  open() {
    const queue = stepQueue();
    let driver;
    async function work(step, signal) {
      record(({ delivered }) => delivered.push(step.stepId));
      await driver?.execute(step, { signal });
      await wake(step.runId);
    }
    async function wake(runId) {
      const { ready } = (await driver?.decide(runId)) ?? { ready: [] };
      queue.keepOnly(runId, ready);
      for (const step of ready)
        queue.run(step, (signal) => work(step, signal)).catch((error) => logger.error("A step was lost", error));
    }
    return {
      start: async (given) => void (driver = given),
      wake,
      cancel: (runId) => queue.abort(runId).then(() => wake(runId)),
      stop() {
        driver = undefined;
        return queue.stop();
      },
    };
  },
  receive: async () => {},
});

export default definePlugin({
  id: "first",
  apiVersion: 1,
  config: z.strictObject({ folder: z.string(), schedules: z.boolean().default(false) }),
  async setup({ config, logger }) {
    if (API_VERSION < 1) throw new Error("This Railyard is too old.");
    const record = recordIn(`${config.folder}/first.json`);
    return {
      providers: [provider],
      steps: [step],
      importers: [importer],
      forges: [forgeOver(record, `${config.folder}/remotes`)],
      observers: [observerOver(record)],
      trackers: [trackerOver(record)],
      schedulers: config.schedules ? [schedulerOver(record, logger)] : [],
    };
  },
});
