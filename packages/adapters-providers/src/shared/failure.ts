import type { CallFailure } from "@railyard/kernel/plugin";

export interface Exit {
  exitCode: number | null;
  stderr: string;
}

/** A program's own wording for its errors. The first that matches counts. */
export type Wordings = readonly (readonly [RegExp, CallFailure])[];

export const kindIn = (wordings: Wordings, words: string) => wordings.find(([pattern]) => pattern.test(words))?.[1];

/** For a program that ended without saying how its turn went. */
export function endedEarly({ exitCode, stderr }: Exit, kind: CallFailure = "error") {
  return {
    kind: exitCode === 126 || exitCode === 127 ? "not_found" : kind,
    message: `it ended without a result (exit code ${exitCode}). ${stderr.trim().slice(-2000)}`.trim(),
  } as const;
}

export const sessionLost = (message: string) => ({ text: "", failure: { kind: "session_lost", message } }) as const;
