import type { Command } from "commander";
import { amountUsd } from "./arguments.ts";
import { wrongCall } from "./exit.ts";

export interface AgentOptions {
  provider?: string;
  model?: string;
  effort?: string;
  agentCommand?: string;
  maxCost?: number;
}

/** The flags of every command that starts an agent. */
export const agentOptions = (command: Command) =>
  command
    .option("--provider <id>", "claude or command")
    .option("--model <model>", "the provider's model")
    .option("--effort <level>", "the model's effort")
    .option("--agent-command <line>", "the shell line that the command provider runs")
    .option("--max-cost <usd>", "make a run wait once it has spent this much", amountUsd);

function sandboxMode() {
  const mode = process.env.RAILYARD_SANDBOX || "auto";
  if (mode === "auto" || mode === "required" || mode === "off") return mode;
  throw wrongCall(`RAILYARD_SANDBOX is "${mode}". Set it to auto, required or off.`);
}

export const agentRequest = ({ provider, model, effort, agentCommand, maxCost }: AgentOptions) =>
  ({
    provider: provider ?? (agentCommand === undefined ? undefined : "command"),
    providerOptions: agentCommand === undefined ? undefined : { command: agentCommand },
    model,
    effort,
    maxCostUsd: maxCost,
    sandbox: sandboxMode(),
  }) as const;
