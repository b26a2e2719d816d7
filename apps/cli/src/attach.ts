import { type Api, makeTypist, messageOf } from "@railyard/core/api";
import { wrongCall } from "./exit.ts";
import { note } from "./output.ts";

/** Ctrl-], also as it is sent once a program has asked for the kitty protocol or for modifyOtherKeys. */
const DETACH_KEYS = ["\x1d", "\x1b[93;5u", "\x1b[27;5;93~"];
/** What a full-screen program may have left on: the other screen, the mouse, focus and paste reports, key protocols, no cursor. */
const RESET =
  "\x1b[?1047l\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1006l\x1b[?1004l\x1b[?2004l\x1b[<u\x1b[>4m\x1b[?25h\x1b[0m";

/** Node's raw mode still adds a carriage return to each line feed, which full-screen programs use to move straight down. */
const keepingColumns = (text: string) => text.replace(/(?<=[^\r])\n/g, "\x1bD");

export const canAttach = () => process.stdin.isTTY && process.stdout.isTTY;

export const ownSize = () =>
  canAttach()
    ? { columns: Math.min(process.stdout.columns || 80, 1000), rows: Math.min(process.stdout.rows || 24, 1000) }
    : undefined;

/** Joins this terminal to one of the server's, until its program ends or the user detaches. */
export async function attach(api: Api, terminalId: string) {
  const { stdin, stdout } = process;
  if (!canAttach()) throw wrongCall("Attaching needs a terminal on standard input and output. The web app has one.");
  const resize = () => api.resizeTerminal({ terminalId, columns: 80, rows: 24, ...ownSize() });
  await resize();
  note(`Attached to ${terminalId}. Ctrl-] detaches, and leaves it running.`);

  const detached = new AbortController();
  const type = makeTypist(
    (text) => api.writeTerminal({ terminalId, text }),
    (error) => stdout.write(`\r\n${messageOf(error)}\r\n`),
  );
  const onKeys = (text: string) => (DETACH_KEYS.includes(text) ? detached.abort() : type(text));
  const onResize = () => void resize().catch(() => {});
  stdin.setRawMode(true).setEncoding("utf8").on("data", onKeys);
  stdout.on("resize", onResize);
  try {
    for await (const { text } of api.readTerminal({ terminalId }, detached))
      await new Promise((written) => stdout.write(keepingColumns(text), written));
  } finally {
    stdout.off("resize", onResize).write(`${RESET}\r\n`);
    stdin.off("data", onKeys).setRawMode(false).pause();
  }
  if (detached.signal.aborted) note(`Detached. \`railyard terminal attach ${terminalId}\` goes back.`);
}
