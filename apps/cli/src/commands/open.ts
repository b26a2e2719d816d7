import { refuse } from "@railyard/core/api";
import { readServerFile } from "@railyard/server/home";
import { type Command, InvalidArgumentError } from "commander";
import { jsonOption } from "../arguments.ts";
import { note } from "../output.ts";
import { type Installation, openServer } from "../server-process.ts";
import { offerSignIn } from "../sign-in.ts";

function origin(text: string) {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new InvalidArgumentError("Give an address without a path, such as https://yard.example.com.");
}

export function addOpenCommand(program: Command, installation: Installation) {
  program
    .command("open")
    .description("sign in to the web app with a fresh link")
    .option("--no-open", "only print the link")
    .option("--url <address>", "where the browser reaches the server, such as its proxy", origin)
    .addOption(jsonOption())
    .action(async (flags: { open: boolean; url?: string; json?: boolean }) => {
      const api = await openServer(installation);
      const { onDemand } = await api.getServer();
      const base = flags.url ?? readServerFile(installation.home)?.url;
      if (base === undefined) throw refuse("server_unreachable", "The server has just stopped. Run this again.");
      await offerSignIn(api, base, flags);
      if (onDemand && flags.url)
        note(
          `This is a background server, which ${flags.url} may not reach. Run \`railyard stop\`, then \`railyard serve --allow-host ${new URL(flags.url).host}\`.`,
        );
      else if (onDemand)
        note(
          "The server runs in the background, and leaves five minutes after its last page and its last run. For one that stays, run `railyard stop`, then `railyard serve`.",
        );
    });
}
