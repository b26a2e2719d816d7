// Plays Claude Code for a chat: it speaks the real stream format, and calls real MCP tools as its script says.
import { execSync, spawn } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [folder, ...args] = process.argv.slice(2);
const linesOf = (input) => createInterface({ input })[Symbol.asyncIterator]();
const nextOf = async (lines) => JSON.parse((await lines.next()).value ?? process.exit(1));
const emit = (event) => console.log(JSON.stringify(event));
const says = (block) => emit({ type: "assistant", message: { content: [block] } });
const note = (entry) => appendFileSync(`${folder}/journal`, `${JSON.stringify(entry)}\n`);

async function connect({ command, args: given }) {
  const server = spawn(command, given, { stdio: ["pipe", "pipe", "inherit"] });
  const answers = linesOf(server.stdout);
  let id = 0;
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  async function ask(method, params) {
    send({ id: ++id, method, params });
    for (;;) {
      const answer = await nextOf(answers);
      if (answer.id === id) return answer.result?.content?.[0].text ?? JSON.stringify(answer);
    }
  }
  await ask("initialize", {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "stub", version: "1" },
  });
  send({ method: "notifications/initialized" });
  return (name, input) => ask("tools/call", { name, arguments: input });
}

const input = linesOf(process.stdin);
const prompt = (await nextOf(input)).message.content;
const server = args.includes("--mcp-config")
  ? JSON.parse(args[args.indexOf("--mcp-config") + 1]).mcpServers.railyard
  : null;
note({ prompt, server });
const topic = prompt.split("## To answer now").at(-1);
const script = JSON.parse(readFileSync(`${folder}/script.json`, "utf8"));
const [, steps = [{ say: "I have no script for that." }]] =
  Object.entries(script).find(([words]) => topic.includes(words)) ?? [];

emit({ type: "system", subtype: "init", session_id: `session-${process.pid}` });
let call;
let text = "";
for (const step of steps) {
  if (step.say) says({ type: "text", text: (text = step.say) });
  if (step.shell) execSync(step.shell);
  if (step.listen) {
    const message = await nextOf(input);
    emit({ ...message, isReplay: true });
    note({ heard: message.message.content });
  }
  if (step.tool) {
    says({ type: "tool_use", name: `mcp__railyard__${step.tool}`, input: step.input });
    call ??= await connect(server);
    note({ answer: JSON.parse(await call(step.tool, step.input)) });
  }
}
const usage = { inputTokens: 1, outputTokens: 1, cacheReadInputTokens: 0, cacheCreationInputTokens: 0, costUSD: 0.02 };
emit({
  type: "result",
  subtype: "success",
  is_error: false,
  result: text,
  model_usage_since_last_result: { stub: usage },
});
while (!(await input.next()).done);
process.exit(0);
