/**
 * The program that holds one pseudo-terminal, for `node -e`. node-pty leaves the terminal's master open across `exec`. In
 * the server, every later agent and check would inherit it, and could type into the user's shell from inside a sandbox.
 *
 * It reads lines of JSON: what to start, and then input and sizes. It prints the program's bytes and exits as that did. When
 * its input ends, the server is gone, and the program gets a hang-up.
 */
export const HOLDER = String.raw`
const { writeSync } = require("node:fs");
let pty, retry;
const typed = [];

// node-pty's own write spins while the program does not read, and so never lets it print.
function type() {
  retry = undefined;
  try {
    while (typed.length > 0) {
      typed[0] = typed[0].subarray(writeSync(pty.fd, typed[0]));
      if (typed[0].length === 0) typed.shift();
    }
  } catch (error) {
    if (error.code === "EAGAIN") retry = setTimeout(type, 5);
    else typed.length = 0;
  }
}

function start({ command, args, cwd, env, columns, rows }) {
  pty = require(process.argv[1]).spawn(command, args, { cwd, env, cols: columns, rows });
  pty.onData((text) => process.stdout.write(text));
  pty.onExit(({ exitCode, signal }) => process.stdout.write("", () => process.exit(signal ? 128 + signal : exitCode)));
}

function resize({ columns, rows }) {
  try {
    pty.resize(columns, rows);
  } catch {}
}

process.stdout._handle?.setBlocking?.(true);
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const message = JSON.parse(line);
    if (!pty) start(message);
    else if (typeof message !== "string") resize(message);
    else if (typed.push(Buffer.from(message)) && !retry) type();
  })
  .on("close", () => process.exit());
`;
