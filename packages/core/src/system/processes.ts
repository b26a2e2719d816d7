import type { Variables } from "../settings/environment.ts";

export interface ProcessRequest {
  command: string;
  args: readonly string[];
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Variables;
  stdin?: string;
  timeoutMs?: number;
  /** Aborting ends the process with its descendants; the call then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface ProcessExit {
  /** Null if a signal ended it. 127 if the program was not found. */
  exitCode: number | null;
  timedOut: boolean;
}

export interface RecordedRequest extends ProcessRequest {
  /** Receives the process's input, output and exit status. */
  folder: string;
  /** Goes into the environment. Whatever carries it is ended before the call settles. */
  marker: string;
  /** Sends standard error to standard output, in the order written. */
  mergeOutput?: boolean;
  onStart?(pid: number): void;
  onLine(line: string): void;
}

export interface Processes {
  /** Runs a short helper and keeps its output in memory. `latin1` round-trips bytes that are not text. */
  capture(
    request: ProcessRequest & { encoding?: "utf8" | "latin1" },
  ): Promise<ProcessExit & { stdout: string; stderr: string }>;
  /** Runs a program that writes straight to files, so that its output outlives this process. Gives the end of its errors. */
  record(request: RecordedRequest): Promise<ProcessExit & { stderr: string }>;
  /** Ends every process that carries the marker, among those started since the given time. Safe to repeat. */
  endStrays(marker: string, since: string): Promise<void>;
}
