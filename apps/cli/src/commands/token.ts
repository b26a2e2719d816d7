import { plainText, type Tier, tiers, type TokenView } from "@railyard/core/api";
import { Argument, type Command, Option } from "commander";
import type { JsonOptions } from "../arguments.ts";
import { minute, note, print, printJson, table } from "../output.ts";
import { type Installation, openServer } from "../server-process.ts";
import { subcommandsOf } from "../subcommands.ts";

function showNew(created: TokenView & { secret: string }, json: boolean | undefined) {
  if (json) return printJson(created);
  note(`Made ${created.id}, with ${created.tiers.join(", ")}. Keep its secret, which is not shown again:`);
  print(created.secret);
}

export function addTokenCommands(program: Command, installation: Installation) {
  const token = program.command("token").description("make, list and revoke tokens, and sign browsers out");
  const command = subcommandsOf(token);

  command("list", "named tokens, and browsers that are signed in").action(async ({ json }: JsonOptions) => {
    const { tokens } = await (await openServer(installation)).listTokens();
    if (json) return printJson({ tokens });
    if (tokens.length === 0)
      return print("There are no tokens. Make one with `railyard token create NAME --tier read`.");
    const rows = tokens.map((one) => [
      one.id,
      one.kind,
      one.tiers.join(","),
      one.lastUsedAt ? minute(one.lastUsedAt) : "never",
      one.name,
    ]);
    print(plainText(table([["ID", "KIND", "TIERS", "LAST USED", "NAME"], ...rows])));
  });

  command("create", "make a token, and print its secret this once")
    .argument("<name>")
    .addOption(
      new Option("--tier <tier...>", "what it may do; no tier includes another").choices(tiers).makeOptionMandatory(),
    )
    .option("--agent", "for an agent: it approves nothing, and can only ask you to accept a delivery")
    .action(async (name: string, { tier, agent, json }: JsonOptions & { tier: Tier[]; agent?: boolean }) =>
      showNew(await (await openServer(installation)).createToken({ name, tiers: tier, agent }), json),
    );

  command("tiers", "give a token exactly these tiers")
    .argument("<id>")
    .addArgument(new Argument("<tier...>").choices(tiers))
    .action(async (tokenId: string, given: Tier[], { json }: JsonOptions) => {
      const changed = await (await openServer(installation)).setTokenTiers({ tokenId, tiers: given });
      return json ? printJson(changed) : print(`${changed.id} now has ${changed.tiers.join(", ")}.`);
    });

  command("rotate", "replace a token with a new one of the same name and tiers")
    .argument("<id>")
    .action(async (tokenId: string, { json }: JsonOptions) =>
      showNew(await (await openServer(installation)).rotateToken({ tokenId }), json),
    );

  command("revoke", "end a token or a browser's session at once")
    .argument("<id>")
    .action(async (tokenId: string, { json }: JsonOptions) => {
      const result = await (await openServer(installation)).revokeToken({ tokenId });
      return json ? printJson(result) : print(`Revoked ${result.revoked}.`);
    });
}
