import type { Attempt } from "../runs/attempt.ts";
import type { Transcripts } from "../runs/transcripts.ts";
import { viewStep } from "../runs/view.ts";
import { callFolder } from "../steps/context.ts";
import type { Reader } from "../storage/store.ts";
import { clip, firstLine } from "../text/clip.ts";
import { describeExit } from "../verification/command.ts";
import { type EvidenceItem, type Section, sections } from "./evidence-schema.ts";
import { describeRepair, viewRepair } from "./repair.ts";

interface Piece extends Omit<EvidenceItem, "sections"> {
  /** Each section's text, or the file that holds it. A call may have run several programs, which count from 1. */
  content: Partial<Record<Section, (program: number) => { text: string } | { file: string }>>;
}

const WHERE = {
  worktree: "",
  preliminary: "",
  quick: "",
  clean_room: " in a fresh checkout",
  baseline: " on the base",
  red_green: " on the base's code, with the new tests",
  cross: "One candidate's code, with another's tests",
};

const json = (value: unknown) => () => ({ text: JSON.stringify(value, null, 2) });

/** All that a run has on record, oldest first. It outlasts the worktree. */
export function evidenceOf(reader: Reader, { folder }: Pick<Transcripts, "folder">, runId: string): Piece[] {
  const calls = reader.calls.of(runId);
  const receipts = reader.receipts.of(runId);

  const callsOf = (attempt: Attempt) =>
    calls
      .filter(({ attemptId }) => attemptId === attempt.id)
      .map((call): Piece => {
        const file = (name: string) => (program: number) => ({
          file: folder(runId, `${callFolder(attempt, call.id)}/${program}/${name}`),
        });
        const content = { summary: json(call), stdout: file("stdout"), stderr: file("stderr"), source: file("stdin") };
        return { id: call.id, kind: "call", at: call.startedAt, title: `${call.role}: ${call.status}`, content };
      });

  const checksOf = (attempt: Attempt) =>
    receipts
      .filter(({ attemptId }) => attemptId === attempt.id)
      .flatMap(({ id, kind, createdAt, checks, tree, stable }) =>
        checks.map((check, index): Piece => ({
          id: `${id}.${index + 1}`,
          kind: "check",
          at: createdAt,
          title: `${clip(firstLine(check.run), 120)} ${describeExit(check)}${WHERE[kind]}`,
          content: {
            summary: json({ ...check, kind, tree, stable }),
            stdout: () => ({ file: `${check.outputFolder}/stdout` }),
            source: () => ({ text: check.run }),
          },
        })),
      );

  const steps = reader.attempts.of(runId).map((attempt) => {
    const { id, stepId, startedAt: at, result, resolution, snapshot } = attempt;
    const view = viewStep(attempt);
    const content = { summary: json({ ...view, result, resolution, snapshot }) };
    const step: Piece = { id, kind: "attempt", at, title: `${stepId}: ${view.outcome ?? view.status}`, content };
    return { at, pieces: [step, ...callsOf(attempt), ...checksOf(attempt)] };
  });
  const repairs = reader.repairs.of(runId).map((repair) => {
    const { operationId: id, createdAt: at, status, output } = repair;
    const content = { summary: json(viewRepair(repair)), stdout: () => ({ text: output }) };
    const piece: Piece = { id, kind: "repair", at, title: `${describeRepair(repair)}: ${status}`, content };
    return { at, pieces: [piece] };
  });
  return [...steps, ...repairs].toSorted((a, b) => a.at.localeCompare(b.at)).flatMap(({ pieces }) => pieces);
}

export const listed = ({ content, ...item }: Piece): EvidenceItem => ({
  ...item,
  sections: sections.filter((section) => section in content),
});
