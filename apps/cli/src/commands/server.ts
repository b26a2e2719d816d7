import { count, isRefusal } from "@railyard/core/api";
import { type Command, Option } from "commander";
import { collect, wholeNumber } from "../arguments.ts";
import { EXIT, exitSoon } from "../exit.ts";
import { colours, note, print } from "../output.ts";
import { EXIT_HOME_IN_USE, findServer, type Installation, stopServer } from "../server-process.ts";
import { offerSignIn } from "../sign-in.ts";

const DEFAULT_PORT = 7245;

interface ServeFlags {
  port: number;
  host: string;
  allowHost?: string[];
  open: boolean;
  idleExit?: number;
  doomed?: string[];
}

/** A link is a credential, and output that is no terminal is likely to be kept: in `server.log`, or in systemd's journal. */
const mayPrintLink = (open: boolean) => process.stdout.isTTY || (open && !process.env.JOURNAL_STREAM);

async function runServer(home: string, { port, host, allowHost, open, idleExit, doomed }: ServeFlags) {
  // Loaded only here, so that the other commands start quickly.
  const { serve, survivePluginFaults } = await import("@railyard/server/serve");
  survivePluginFaults();
  const starting = serve({
    home,
    port,
    host,
    allowHosts: allowHost,
    idleExitMs: idleExit && idleExit * 1000,
    doomedRuns: doomed,
  });
  const stop = () =>
    void starting.then((server) => server.close()).catch((error: unknown) => isRefusal(error) || console.error(error));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
  const { url, exposed, railyard, closed } = await starting;
  print(`Railyard is serving at ${url}`);
  if (exposed)
    note(
      `${colours.yellow("warning:")} It listens on ${host} in plain HTTP, so whoever can read the traffic can take a token and run commands. ` +
        "Put a proxy with TLS in front, and let only that reach this port." +
        (allowHost ? "" : " Other names than its address are refused until you give them with --allow-host."),
    );
  if (mayPrintLink(open))
    // It is refused only if the server is stopping already.
    await offerSignIn(railyard, url, { open }).catch((error: unknown) => isRefusal(error) || console.error(error));
  else print("To sign in, run `railyard open`.");
  await closed;
  exitSoon();
}

export function addServerCommands(program: Command, { home }: Installation) {
  program
    .command("serve")
    .description("run the server in the foreground; other commands start one by themselves")
    .option("--port <n>", "0 picks a free one", wholeNumber(0, 65_535), DEFAULT_PORT)
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .option("--allow-host <name>", "another name by which the server is reached; may be repeated", collect)
    .option("--no-open", "do not open a browser")
    .addOption(
      new Option("--idle-exit <seconds>", "leave after this long with nothing to do").argParser(wholeNumber(1, 86_400)),
    )
    .addOption(new Option("--doomed <run>").argParser(collect).hideHelp())
    .action(async (flags: ServeFlags) => {
      try {
        await runServer(home, flags);
      } catch (error) {
        if (flags.idleExit === undefined || !isRefusal(error)) throw error;
        // The command that started this server reads the last line of its log.
        note(JSON.stringify(error));
        process.exitCode = error.code === "home_in_use" ? EXIT_HOME_IN_USE : EXIT.failed;
      }
    });

  program
    .command("stop")
    .description("stop the server; runs under way keep their work, and go on when it next starts")
    .action(async () => {
      const server = await findServer(home);
      if (!server) return print("No server is running.");
      await stopServer(server.pid);
      const interrupted = ` It had ${count(server.activeRuns, "run")} under way, which the next command that needs a server sets going again.`;
      print(`The server has stopped.${server.activeRuns > 0 ? interrupted : ""}`);
    });
}
