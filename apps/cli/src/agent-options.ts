import { type Command, InvalidArgumentError } from "commander";
import { amountUsd, collect, positive, wholeNumber } from "./arguments.ts";
import { wrongCall } from "./exit.ts";

export interface LimitOptions {
  maxCost?: number;
  maxTokens?: number;
  maxMinutes?: number;
}

export interface CastOptions {
  provider?: string;
  model?: string;
  effort?: string;
  role?: Record<string, ReturnType<typeof agent>>;
  fallback?: ReturnType<typeof agent>;
  strongRepair?: ReturnType<typeof agent>;
}

export interface AgentOptions extends LimitOptions, CastOptions {
  profile?: string;
  writeScope?: string[];
  race?: ReturnType<typeof agent>[];
  agentCommand?: string;
}

/** A model's name may itself hold a colon. */
function agent(text: string) {
  const [, provider, model] = /^([^:]+)(?::(.+))?$/.exec(text) ?? [];
  if (provider === undefined) throw new InvalidArgumentError("Give PROVIDER or PROVIDER:MODEL, such as codex:gpt-5.5.");
  return { provider, model };
}

export function racers(text: string, earlier: AgentOptions["race"] = []) {
  return [...earlier, ...text.split(",").map((one) => agent(one.trim()))];
}

function role(text: string, earlier: AgentOptions["role"]) {
  const [, name, who] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (name === undefined || who === undefined)
    throw new InvalidArgumentError("Give ROLE=PROVIDER[:MODEL], such as reviewer=codex.");
  return { ...earlier, [name]: agent(who) };
}

export const limitOptions = (command: Command) =>
  command
    .option("--max-cost <usd>", "make a run wait once it has spent this much in all", amountUsd)
    .option("--max-tokens <n>", "the same for tokens, cached ones included", wholeNumber(1, 1e12))
    .option("--max-minutes <n>", "the same for its agents' time", positive);

export const limitRequest = ({ maxCost: maxCostUsd, maxTokens, maxMinutes }: LimitOptions) => ({
  maxCostUsd,
  maxTokens,
  maxMinutes,
});

const leadOptions = (command: Command) =>
  command
    .option("--provider <id>", "`railyard providers` lists them")
    .option("--model <model>", "the provider's model")
    .option("--effort <level>", "the model's effort");

/** Who plays which role, in a launch or in a profile. */
export const castOptions = (command: Command) =>
  leadOptions(command)
    .option("--role <role=provider[:model]>", "another agent for one role; may be repeated", role)
    .option("--fallback <provider[:model]>", "takes over while a provider's quota is used up", agent)
    .option("--strong-repair <provider[:model]>", "gets one attempt, and only if the others' work fails", agent);

const spendOptions = (command: Command) =>
  limitOptions(
    command
      .option("--profile <name>", "`railyard profile` lists them; none means no profile")
      .option("--agent-command <line>", "the shell line that the command provider runs"),
  );

/** The flags of every command that starts a run's agents. */
export const agentOptions = (command: Command) =>
  spendOptions(castOptions(command)).option(
    "--write-scope <glob>",
    "a change to any other file waits for you; may be repeated",
    collect,
  );

/** The same, for one call outside any run. */
export const errandOptions = (command: Command) => spendOptions(leadOptions(command));

/** The same, for one that goes on in the server when the command leaves. */
export const backgroundOptions = (command: Command) =>
  errandOptions(command).option("--detach", "start it, and do not wait");

export function sandboxMode() {
  const mode = process.env.RAILYARD_SANDBOX || "auto";
  if (mode === "auto" || mode === "required" || mode === "off") return mode;
  throw wrongCall(`RAILYARD_SANDBOX is "${mode}". Set it to auto, required or off.`);
}

export function agentRequest({
  profile,
  provider,
  model,
  effort,
  role: roles,
  fallback,
  strongRepair,
  writeScope,
  race,
  agentCommand,
  ...limits
}: AgentOptions) {
  if (race && (race.length < 2 || race.length > 8))
    throw wrongCall("A race takes 2 to 8 agents, as in --race claude,codex.");
  if (race && (provider ?? model) !== undefined)
    throw wrongCall("--race names the agents, as in --race claude:opus,codex. Leave --provider and --model out.");
  const isCast = [fallback, strongRepair, ...(race ?? []), ...Object.values(roles ?? {})].some(
    (one) => one?.provider === "command",
  );
  if (agentCommand !== undefined && !isCast && (provider ?? "command") !== "command")
    throw wrongCall(`--agent-command is for the command provider, not for ${provider}. Leave one of them out.`);
  return {
    profile,
    provider: provider ?? (agentCommand === undefined || isCast ? undefined : "command"),
    providers: agentCommand === undefined ? undefined : { command: { command: agentCommand } },
    model,
    effort,
    roles,
    fallback,
    strongRepair,
    writeScope,
    race,
    ...limitRequest(limits),
    sandbox: sandboxMode(),
  } as const;
}
