import { billingWords, isRefusal, listSome, oneLine, plainText, type ProviderView } from "@railyard/core/api";
import type { Command } from "commander";
import { jsonOption, repoOption } from "../arguments.ts";
import { EXIT } from "../exit.ts";
import { colours, field, print, printJson, table } from "../output.ts";
import { callerVariables, projectIfAny, type ProjectOptions } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";

function stateOf({ on, quotas }: ProviderView) {
  const held = quotas.find(({ heldUntil }) => heldUntil !== null);
  return on ? (held ? `held until ${held.heldUntil}` : "on") : "off";
}

const windowsOf = ({ quotas }: ProviderView) =>
  quotas
    .flatMap(({ windows }) => windows)
    .map(({ name, status, used, resetsAt }) =>
      [
        `${name}: ${used === undefined ? status : `${Math.round(used * 100)}% used`}`,
        resetsAt && `resets at ${resetsAt}`,
      ]
        .filter(Boolean)
        .join(", "),
    );

function pricesOf({ prices, capabilities }: ProviderView) {
  const rows = prices.flatMap(({ model, longContext, from, reviewed, overridden, ...base }) => {
    const source = [overridden && "yours", from && `from ${from}`, reviewed && `reviewed ${reviewed}`]
      .filter(Boolean)
      .join(", ");
    const row = (name: string, { input, output, cacheRead, cacheWrite }: typeof base) => [
      name,
      ...[input, output, cacheRead, cacheWrite].map((rate) => `${rate ?? "-"}`),
      source,
    ];
    return [row(model, base), ...(longContext ? [row(`  above ${longContext.above} tokens`, longContext)] : [])];
  });
  if (rows.length > 0)
    return table([["$ per million tokens", "input", "output", "cache read", "cache write", ""], ...rows]);
  return capabilities.reportsCost ? "It reports its own cost." : "None, so its cost is unknown.";
}

export function addProviderCommands(program: Command, installation: Installation) {
  const providers = program
    .command("providers")
    .description("list providers with their models, prices and quotas, or switch one");

  providers
    .command("list", { isDefault: true })
    .description("all of them; with an id, that one in full, and whether it is ready")
    .argument("[id]")
    .addOption(repoOption())
    .addOption(jsonOption())
    .action(async (providerId: string | undefined, { repo, json }: ProjectOptions) => {
      const api = await openServer(installation);
      const projectId = await projectIfAny(api, repo);
      const all = (await api.listProviders({ projectId })).providers;
      if (providerId === undefined) {
        const rows = all.map((one) => [
          one.id,
          one.name,
          [stateOf(one), ...windowsOf(one)].join("; "),
          listSome(one.models, 4) || "-",
        ]);
        return json
          ? printJson({ providers: all })
          : print(plainText(table([["PROVIDER", "NAME", "STATE", "MODELS"], ...rows])));
      }
      const provider = all.find(({ id }) => id === providerId);
      const found = await api
        .checkProvider({ projectId, providerId, env: callerVariables(provider?.variables) })
        .catch((error: unknown) => {
          if (!provider || !isRefusal(error)) throw error;
          process.exitCode = EXIT.failed;
          return error.message;
        });
      if (json || !provider)
        return printJson({ ...provider, ...(typeof found === "string" ? { problem: found } : found) });
      const { name, defaultModel, aliases, efforts } = provider;
      const models = (typeof found === "string" ? provider : found).models.map(
        (model) =>
          `${model}${aliases[model] ? ` (${aliases[model]})` : ""}${model === defaultModel ? " (default)" : ""}`,
      );
      const lines = [
        `${colours.bold(oneLine(name))}  ${stateOf(provider)}`,
        field(
          "Ready",
          typeof found === "string"
            ? `No. ${found}`
            : ["Yes", found.version, billingWords[found.billing]].filter(Boolean).join(", "),
        ),
        field("Models", models.join(", ") || "whatever it takes"),
        efforts.length > 0 && field("Efforts", efforts.join(", ")),
        ...windowsOf(provider).map((window) => field("Quota", window)),
        field("Prices", pricesOf(provider)),
      ];
      print(lines.filter(Boolean).join("\n"));
    });

  for (const [name, description] of [
    ["off", "start no more of its calls; runs wait, or use their fallback"],
    ["on", "let its calls start again, also before a quota's reset"],
  ] as const)
    providers
      .command(name)
      .description(description)
      .argument("<id>")
      .addOption(jsonOption())
      .action(async (providerId: string, { json }: ProjectOptions) => {
        const provider = await (await openServer(installation)).switchProvider({ providerId, on: name === "on" });
        return json ? printJson(provider) : print(`${providerId} is ${stateOf(provider)}.`);
      });
}
