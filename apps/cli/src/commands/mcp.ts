import { refuse, type Tier, tiers, type TokenView } from "@railyard/core/api";
import { Argument, type Command } from "commander";
import type { JsonOptions } from "../arguments.ts";
import { wrongCall } from "../exit.ts";
import { type Client, settingsFiles } from "../mcp/clients.ts";
import { rotateCredential, tokenOf } from "../mcp/credential.ts";
import { note, print, printJson } from "../output.ts";
import { type Installation, openServer } from "../server-process.ts";
import { subcommandsOf } from "../subcommands.ts";

const REVOKED = "The token of `railyard mcp` is revoked. `railyard mcp rotate` makes a new one.";

const standing = (token: TokenView | undefined) =>
  token ? `Agents that use \`railyard mcp\` have these tiers: ${token.tiers.join(", ")}.` : REVOKED;

const show = (token: TokenView | undefined, { json }: JsonOptions) =>
  json ? printJson({ token: token ?? null }) : print(standing(token));

export function addMcpCommands(program: Command, installation: Installation) {
  const { home } = installation;
  const mcp = program
    .command("mcp")
    .description("serve MCP on standard input and output, so that your own agent can operate Railyard")
    .action(async () => (await import("../mcp/bridge.ts")).bridge(installation));
  const command = subcommandsOf(mcp);

  mcp
    .command("connect")
    .description("print the settings with which a client starts `railyard mcp`")
    .addArgument(new Argument("[client]").choices(Object.keys(settingsFiles)))
    .option("--install", "write them to the client's own settings")
    .action(async (client: Client | undefined, { install }: { install?: boolean }) => {
      const { installSettings, settingsText } = await import("../mcp/client-settings.ts");
      const file = client && settingsFiles[client]();
      if (!install) {
        note(file ? `Add this to ${file}, or repeat with --install:` : "Add this to your client's settings:");
        return print(settingsText(file ?? "", installation));
      }
      if (!file) throw wrongCall(`Name the client to install for: ${Object.keys(settingsFiles).join(", ")}.`);
      installSettings(file, installation);
      print(`Added Railyard to ${file}. Restart ${client} to use it.`);
      print(standing(await tokenOf(await openServer(installation), home)));
      print("`railyard mcp grant spend` lets them launch runs, which costs money.");
    });

  command("status", "show what agents may do through it").action(async (options: JsonOptions) =>
    show(await tokenOf(await openServer(installation), home), options),
  );

  function changing(name: string, description: string, change: (held: Tier[], named: Tier[]) => Tier[]) {
    command(name, description)
      .addArgument(new Argument("<tier...>").choices(tiers.filter((tier) => tier !== "admin" && tier !== "read")))
      .action(async (named: Tier[], options: JsonOptions) => {
        const api = await openServer(installation);
        const token = await tokenOf(api, home);
        if (!token) throw refuse("token_not_found", REVOKED);
        show(await api.setTokenTiers({ tokenId: token.id, tiers: change(token.tiers, named) }), options);
      });
  }
  changing("grant", "give agents further tiers", (held, named) => [...held, ...named]);
  changing("deny", "take tiers away", (held, named) => held.filter((tier) => !named.includes(tier)));

  command("rotate", "replace its token with a new one").action(async (options: JsonOptions) =>
    show(await rotateCredential(await openServer(installation), home), options),
  );

  command("revoke", "refuse all its calls, until `rotate`").action(async (options: JsonOptions) => {
    const api = await openServer(installation);
    const token = await tokenOf(api, home);
    if (token) await api.revokeToken({ tokenId: token.id });
    show(undefined, options);
  });
}
