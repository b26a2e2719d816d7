import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { socketToolbox } from "../../apps/server/src/toolbox.ts";
import { hostProcesses } from "../../packages/adapters-host/src/index.ts";
import { locate, scratch } from "../support/scratch.ts";
import { journey, stubborn } from "../support/mcp.ts";
import { machineWith } from "./pinned.ts";

it("lets Claude Code, as `railyard mcp connect` sets it up, go from a spec to a packet", async () => {
  const calls = journey();
  let ending;
  function play({ messages }) {
    const result = messages.flatMap(({ content }) => content).findLast(({ type }) => type === "tool_result");
    try {
      const { done, value } = calls.next(result && JSON.parse(result.content[0].text));
      if (!done) return { tool: value[0], namespace: "mcp__railyard", input: value[1], again: true };
      ending = value;
    } catch (error) {
      ending = error;
    }
    return { text: "Done." };
  }
  const { box, repo, cli, client } = await machineWith({ claude: [play] }, stubborn.files);
  await cli(["mcp", "connect", "claude", "--install"]);
  await cli(["mcp", "grant", "spend", "destructive"]);
  await client().updateSettings({ changes: stubborn.settings });

  const args = [
    "-p",
    "Have Railyard answer rightly.",
    "--permission-mode",
    "dontAsk",
    "--allowedTools",
    "mcp__railyard",
  ];
  const running = promisify(execFile)(`${box.bin}/claude`, args, { cwd: repo.path, env: box.env });
  running.child.stdin.end();
  await running;
  expect(ending).toMatchObject({ untrusted: { variant: "success" } });
});

it("has Claude Code, as a sandboxed reader, write a spec and propose its launch in a mission", async () => {
  const use = (tool, input) => ({ tool, namespace: "mcp__railyard", input });
  const { repo, cli, client } = await machineWith(
    {
      claude: [
        use("specs", { action: "create", title: "Greet" }),
        use("runs", { action: "start", specs: [1] }),
        use("mission", { action: "propose_launch", specIds: [1] }),
        { text: "Proposed." },
      ],
    },
    undefined,
    { RAILYARD_SANDBOX: "required" },
  );
  const { json } = await cli(["mission", "new", "Greet people", "--json"]);
  expect(json.entries).toMatchObject([
    { state: "read" },
    { state: "completed", text: "Proposed.", toolUses: 3, cost: { kind: "reported" } },
    { kind: "launch", state: "proposed" },
  ]);
  expect([(await client().listRuns({ projectId: json.projectId })).runs, repo.git("status", "--short")]).toEqual([
    [],
    "",
  ]);
});

it("lets the toolbox be reached from a sandbox that was given its paths, and from no other", async () => {
  const box = scratch();
  const dataFolder = box.env.RAILYARD_HOME;
  const toolbox = socketToolbox(`${dataFolder}/toolboxes`, async () => ({}));
  onTestFinished(() => toolbox.close());
  const { server, sockets, readable } = await toolbox.open({ tiers: ["read"] });
  const processes = hostProcesses({ helperFolder: `${dataFolder}/helpers`, dataFolder, env: box.env });
  const tool = { name: "bubblewrap", path: locate("bwrap") };
  const none = {
    tool,
    network: false,
    hidden: [],
    readable: [process.execPath],
    writable: [],
    sealed: [],
    sockets: [],
    standIns: [],
  };
  const ping = (confinement) =>
    processes.capture({
      ...server,
      cwd: "/",
      env: box.env,
      stdin: '{"jsonrpc":"2.0","id":1,"method":"ping"}\n',
      confinement,
    });
  expect((await ping({ ...none, sockets, readable })).stdout).toContain('"result"');
  expect(await ping(none)).toMatchObject({ stdout: "", exitCode: 1 });
});
