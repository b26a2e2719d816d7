import type { ProcessRequest, RecordedRequest } from "@railyard/core";
import { bubblewrapArguments } from "./bubblewrap.ts";
import { layoutOf, type Machine } from "./layout.ts";
import { seatbeltProfile } from "./seatbelt.ts";

type Program = Pick<ProcessRequest, "command" | "args" | "cwd" | "env" | "confinement">;

/** The same request, with the sandbox's tool in front of the program. */
export function confined<Request extends Program>(
  request: Request,
  machine: Machine,
  { hasOwnTerminal = false } = {},
): Request {
  const { confinement, command, args, cwd, env } = request;
  if (!confinement) return request;
  const { tool } = confinement;
  const layout = layoutOf(confinement, env, machine);
  const leading =
    tool.name === "bubblewrap" ? bubblewrapArguments(layout, cwd, hasOwnTerminal) : ["-p", seatbeltProfile(layout)];
  return { ...request, command: tool.path, args: [...leading, command, ...args], env: layout.env };
}

/** The copiers outlast a SIGTERM, so that a program's last words are kept. They end when the sandbox does. */
const relay = (input: string, errors: string) => `copy() { trap '' TERM; command -p cat; }
exec 3>&1 4>&2
status=$({ { { ${input} "$@" 3>&- 4>&- 5>&- 6>&-; echo $? >&5; } ${errors}; } 6>&1 | copy >&3; } 5>&1)
exit "\${status:-137}"`;

/**
 * A program that is handed an open file can truncate and rewrite it, whatever is mounted where. So inside bubblewrap it
 * gets pipes, and the files stay with programs outside.
 */
export function relayed(request: RecordedRequest): RecordedRequest {
  if (request.confinement?.tool.name !== "bubblewrap") return request;
  const script = relay(
    typeof request.stdin === "object" || request.feed ? "" : "command -p cat 2>/dev/null |",
    request.mergeOutput ? "2>&1" : "2>&1 >&6 | copy >&4",
  );
  return { ...request, command: "/bin/sh", args: ["-c", script, "railyard-relay", request.command, ...request.args] };
}
