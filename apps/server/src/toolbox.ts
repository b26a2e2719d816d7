import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Caller, Invoke, Toolbox } from "@railyard/core";
import { version } from "./home.ts";

/** Sends the secret, and then joins standard input and output to the socket. */
const RELAY = `import { readFileSync } from "node:fs";
import { connect } from "node:net";

const socket = connect(process.argv[2]);
socket.on("error", (error) => {
  console.error(\`Railyard's tools cannot be reached (\${error.code}). They last for one turn of a mission.\`);
  process.exitCode = 1;
});
socket.on("close", () => process.stdin.destroy());
socket.write(readFileSync(new URL("secret", import.meta.url)));
process.stdin.pipe(socket).pipe(process.stdout);
`;

/** A socket's path may have about a hundred bytes, so it cannot lie in the data folder. */
const socketFolders = (name: string) =>
  [tmpdir(), "/tmp"]
    .filter((folder) => existsSync(folder))
    .map((folder) => join(realpathSync(folder), `railyard-${name}`))
    .filter((folder) => Buffer.byteLength(folder) < 90);

function remove(root: string, name: string) {
  for (const folder of [...socketFolders(name), join(root, name)]) rmSync(folder, { recursive: true, force: true });
}

/** Removes what a crash has left. Only the data folder's owner may call it. */
export function sweepToolboxes(root: string) {
  for (const name of existsSync(root) ? readdirSync(root) : []) remove(root, name);
}

/** Calls back once a connection has begun with the secret, and drops one that begins otherwise. */
function admit(socket: Socket, secret: Buffer, then: () => void) {
  socket.on("readable", function greet() {
    const given = socket.read(secret.length) as Buffer | null;
    if (!given) return;
    socket.off("readable", greet);
    if (given.length === secret.length && timingSafeEqual(given, secret)) then();
    else socket.destroy();
  });
}

/** Each credential is a Unix socket of its own, and a secret in a folder below `root` that sandboxes hide. */
export function socketToolbox(root: string, invoke: Invoke): Toolbox & { close(): Promise<void> } {
  const opened = new Set<() => Promise<void>>();

  async function open(given: Caller) {
    const { serveStreams } = await import("@railyard/http/mcp");
    // Its tiers may change while it is open.
    const caller: Caller = {
      get tiers() {
        return given.tiers;
      },
      agent: given.agent ?? { name: "Agent" },
    };
    const inMission = caller.agent?.mission !== undefined;
    const name = randomBytes(8).toString("hex");
    const secret = Buffer.from(randomBytes(32).toString("hex"));
    const folder = join(root, name);
    const [socketFolder = folder] = socketFolders(name);
    const address = join(socketFolder, "mcp");
    const sockets = new Set<Socket>();
    const calls = new Set<Promise<unknown>>();
    let closed: Promise<void> | undefined;

    const connect = async () => ({
      caller,
      invoke(operation: string, input: unknown, signal: AbortSignal) {
        const call = invoke(operation, input, caller, { signal: closed ? AbortSignal.abort() : signal });
        calls.add(call);
        return call.finally(() => calls.delete(call));
      },
    });
    const listener = createServer((socket) => {
      sockets.add(socket);
      socket.on("error", () => socket.destroy()).on("close", () => sockets.delete(socket));
      admit(socket, secret, () => serveStreams(socket, socket, { version, inMission, connect }));
    });

    async function shut() {
      const stopped = new Promise((resolve) => listener.close(resolve));
      await Promise.all(
        [...sockets].map((socket) => new Promise((resolve) => socket.destroy().once("close", resolve))),
      );
      await Promise.allSettled([stopped, ...calls]);
      remove(root, name);
      opened.delete(close);
    }
    const close = () => (closed ??= shut());
    opened.add(close);

    try {
      // This folder comes first, because it is how the other is found after a crash.
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(join(folder, "secret"), secret, { mode: 0o600 });
      writeFileSync(join(folder, "relay.mjs"), RELAY, { mode: 0o600 });
      if (socketFolder !== folder) mkdirSync(socketFolder, { mode: 0o700 });
      await once(listener.listen(address), "listening");
    } catch (error) {
      await close();
      throw error;
    }
    return {
      server: { command: process.execPath, args: [join(folder, "relay.mjs"), address] },
      sockets: [address],
      readable: [folder, process.execPath],
      close,
    };
  }

  return {
    open,
    async close() {
      await Promise.all([...opened].map((close) => close()));
    },
  };
}
