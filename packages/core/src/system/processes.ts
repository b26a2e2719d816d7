import type { Confinement } from "../sandbox/sandbox.ts";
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
  /** The program must run within it or not at all, and must not be able to alter what is recorded of it. */
  confinement?: Confinement;
}

export interface ProcessExit {
  /** Null if a signal ended it. 127 if the program was not found. */
  exitCode: number | null;
  timedOut: boolean;
}

/** Lines that follow a program's first input while it runs. */
export interface Feed {
  /**
   * Called before any output is read. `send` takes one line, without its end. A line that was sent before, or after the
   * input has closed, is dropped.
   */
  subscribe(send: (line: string) => void): void;
  /** The input closes once a line of the output holds this text, also when no server is there to see it. */
  until: string;
}

export interface RecordedRequest extends Omit<ProcessRequest, "stdin"> {
  /** An iterable is written as it yields, through a pipe. */
  stdin?: string | AsyncIterable<string>;
  /** Only after a `stdin` that is text. */
  feed?: Feed;
  /** Receives the process's input, output and exit status. */
  folder: string;
  /** Goes into the environment. Whatever carries a marker that begins with it is ended before the call settles. */
  marker: string;
  /** Sends standard error to standard output, in the order written. */
  mergeOutput?: boolean;
  /** Notes how far the output has been read, for `attach`. */
  attachable?: boolean;
  onStart?(pid: number): void;
  onLine(line: string): void;
}

interface CapturedRequest extends ProcessRequest {
  /** `latin1` round-trips bytes that are not text. */
  encoding?: "utf8" | "latin1";
  /** It leaves nothing running that holds its standard output, and exits with at most 129. Such a program starts sooner. */
  selfContained?: boolean;
}

interface AttachRequest extends Pick<RecordedRequest, "folder" | "marker" | "signal" | "feed"> {
  /** The program was started after this time. */
  since: string;
  /** Gets the output from its beginning. `again` marks the lines that the earlier process had already read. */
  onLine(line: string, again: boolean): void;
}

export interface Processes {
  /** Runs a short helper and keeps its output in memory. */
  capture(request: CapturedRequest): Promise<ProcessExit & { stdout: string; stderr: string }>;
  /** Runs a program that writes straight to files, so that its output outlives this process. Gives the end of its errors. */
  record(request: RecordedRequest): Promise<ProcessExit & { stderr: string }>;
  /** Follows a program that an earlier process recorded to its end. The exit code is null if it was killed, or never began. */
  attach(request: AttachRequest): Promise<{ exitCode: number | null; stderr: string }>;
  /** Ends every process whose marker begins with this, among those started since the given time. Safe to repeat. */
  endStrays(marker: string, since: string): Promise<void>;
  /** Lets the helpers that a dead predecessor left running finish, briefly, and ends the rest. */
  outliveHelpers(): Promise<void>;
}
