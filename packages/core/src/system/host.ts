import type { Variables } from "../settings/environment.ts";

export interface Host {
  version: string;
  pid: number;
  /** For bug reports. */
  machine: { node: string; system: string };
  /** The data folder. */
  home: string;
  /** It was started by a command, and leaves when it has nothing to do. */
  onDemand: boolean;
  /** It was started in order to cancel these runs, so it gives that command a head start. */
  doomedRuns?: string[];
  /** Stands in for the caller's variables when a request carries none. Always filtered before use. */
  env: Variables;
}

export interface Clock {
  /** ISO 8601, UTC. */
  now(): string;
  /** Returns a function that cancels. The wait keeps no process alive. */
  after(milliseconds: number, callback: () => void): () => void;
}

export interface Ids {
  /** Unique, and safe in a path and in a git ref. */
  next(prefix: string): string;
}

export interface Logger {
  error(message: string, cause?: unknown): void;
}

/** The disk that holds the data folder. */
export interface Disk {
  freeBytes(): number;
  /** The last whole lines that a background server has printed. */
  serverLog(maxBytes: number): string;
  sizeOf(folder: string, signal: AbortSignal): Promise<number>;
}

export interface Power {
  /** The program that does it, or null where the machine has none. */
  program(): string | null;
  /** Keeps the machine awake until the returned function is called, or this process ends. Never fails. */
  hold(): () => void;
}
