import type { Send } from "../../operations/methods.ts";
import type { Ports } from "../../ports.ts";

/** A worker has no store. All that it knows of a run comes through `send`. */
export interface WorkerPorts
  extends
    Pick<Ports, "host" | "clock" | "ids" | "logger" | "disk" | "power" | "processes" | "sandbox">,
    Pick<Ports, "transcripts" | "attachmentFiles" | "files" | "freight" | "workspaces">,
    Pick<Ports, "openSpec" | "providers" | "steps" | "schedulers"> {
  send: Send;
  /** Tells whoever watches the worker what it is doing. */
  say: (message: string) => void;
}
