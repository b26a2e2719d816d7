import type { ProcessRequest } from "../system/processes.ts";

interface TerminalSize {
  columns: number;
  rows: number;
}

export interface PtyRequest
  extends TerminalSize, Pick<ProcessRequest, "command" | "args" | "cwd" | "env" | "confinement"> {
  /** Marks its processes. */
  id: string;
  /** Whole characters, however the program's bytes were split. */
  onOutput(text: string): void;
}

export interface Pty {
  write(text: string): void;
  resize(size: TerminalSize): void;
  /** Ends the program and all that it has started. */
  end(): void;
  /** Resolves after the last output, when none of its processes is left. Null if it was ended. */
  exited: Promise<number | null>;
}

/** Pseudo-terminals. */
export interface Ptys {
  /** Rejects with `terminal_unavailable` on a machine that cannot make one. */
  load(): Promise<void>;
  /** Only after `load`. */
  open(request: PtyRequest): Pty;
  /** Ends what the terminals of a dead predecessor left running. */
  endLeftovers(): Promise<void>;
}
