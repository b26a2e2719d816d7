import { firstLine, type Processes, type Sandbox, type SandboxTool } from "@railyard/core";
import { findProgram } from "../find-program.ts";

const SEATBELT = "/usr/bin/sandbox-exec";
const TIMEOUT_MS = 20_000;

/** It exits with 0 only if it runs, and the data folder is out of its reach. */
const TRIAL = '! (: <"$0") 2>/dev/null && ! (: >"$0.probe") 2>/dev/null';

function toolFor(path: string, seatbelt: boolean): SandboxTool | string {
  if (process.platform === "darwin")
    return seatbelt
      ? { name: "Seatbelt", path: SEATBELT }
      : "Seatbelt has not been tested, so it is off. `railyard config set --global sandboxSeatbelt true` switches it on.";
  if (process.platform !== "linux") return `Railyard has none for ${process.platform}.`;
  const found = findProgram("bwrap", path);
  return found ? { name: "bubblewrap", path: found } : "`bwrap` is not on the PATH. Install the package bubblewrap.";
}

/** `secret` is a file in the data folder. A tool that has worked once is not tried again. */
export function hostSandbox({ processes, secret }: { processes: Processes; secret: string }): Sandbox {
  const proven = new Set<string>();
  return {
    async probe({ env, seatbelt }) {
      const tool = toolFor(env.PATH ?? "", seatbelt);
      if (typeof tool === "string") return { reason: tool };
      if (proven.has(tool.path)) return { tool };
      const { exitCode, stderr } = await processes
        .capture({
          command: "/bin/sh",
          args: ["-c", TRIAL, secret],
          cwd: "/",
          env,
          timeoutMs: TIMEOUT_MS,
          confinement: {
            tool,
            network: true,
            hidden: [],
            readable: [],
            writable: [],
            sealed: [],
            sockets: [],
            standIns: [],
          },
        })
        .catch((error: unknown) => ({ exitCode: null, stderr: String(error) }));
      if (exitCode === 0) {
        proven.add(tool.path);
        return { tool };
      }
      const said = firstLine(stderr.trim()) || "it did not confine a program";
      const remedy =
        tool.name === "bubblewrap" ? " It needs user namespaces, which a container or AppArmor may forbid." : "";
      return { reason: `${tool.name} does not work here (${said}).${remedy}` };
    },
  };
}
