import { clip, formatCost, isAtRest, oneLine, type RunView, type StepView } from "@railyard/core/api";
import { colours, duration } from "./output.ts";
import { specLabel } from "./run-report.ts";

const MARKS = { ok: colours.green("✓"), failed: colours.red("✗"), waiting: colours.yellow("?"), running: "…" };
const TICK_MS = 1000;

const elapsed = ({ startedAt, endedAt }: StepView) =>
  duration(Math.max(0, (endedAt === null ? Date.now() : Date.parse(endedAt)) - Date.parse(startedAt)));

/** With those of its parts, each under its part's name. */
const stepsOf = ({ steps, parts }: RunView) =>
  [
    ...steps,
    ...parts.flatMap((part) => part.steps.map((step) => ({ ...step, stepId: `${part.name}/${step.stepId}` }))),
  ].toSorted((a, b) => a.startedAt.localeCompare(b.startedAt));

/** A line for each finished step. On a terminal, what each run is doing now stays below them; elsewhere each start gets a line. */
export function showProgress(initial: readonly RunView[]) {
  const { stderr } = process;
  const live = Boolean(stderr.isTTY) && process.env.TERM !== "dumb";
  const runs = new Map(initial.map((run) => [run.runId, run]));
  const keyOf = (run: RunView, step: StepView) =>
    `${run.runId} ${step.stepId} ${step.startedAt} ${step.attempt} ${step.status}`;
  const shown = new Set(
    initial.flatMap((run) =>
      stepsOf(run)
        .filter((step) => step.endedAt)
        .map((step) => keyOf(run, step)),
    ),
  );
  const labelWidth = Math.max(...initial.map((run) => specLabel(run).length));
  const label = (run: RunView) => specLabel(run).padEnd(labelWidth);
  const width = () => (live ? Math.max(40, stderr.columns || 80) - 1 : 240);
  let footerLines = 0;

  function current(run: RunView) {
    const step = stepsOf(run).findLast(({ status }) => status === "running");
    const spent = run.cost.usd ? `  ${formatCost(run.cost)}` : "";
    const doing = step
      ? `${step.stepId.padEnd(11)} ${elapsed(step).padStart(6)}`
      : (run.reason ? `held: ${run.reason}` : "queued").padEnd(18);
    // Half the room for the title, since some scripts' characters take two columns.
    const start = `${label(run)} … ${doing}${spent}  `;
    return colours.cyan(start) + colours.dim(clip(oneLine(run.title), Math.max(4, (width() - start.length) >> 1)));
  }

  function draw(lines: string[], finished = false) {
    const underWay = live && !finished ? [...runs.values()].filter((run) => !isAtRest(run)) : [];
    const footer = underWay.slice(0, Math.max(1, (stderr.rows || 24) - 2)).map(current);
    const erase = footerLines > 0 ? `\u001b[${footerLines}A\r\u001b[J` : "";
    footerLines = footer.length;
    stderr.write(erase + [...lines, ...footer].map((line) => `${line}\n`).join(""));
  }

  const ticker = live ? setInterval(() => draw([]), TICK_MS) : undefined;
  return {
    update(run: RunView) {
      const held = run.status === "queued" && run.reason !== null && !shown.has(`${run.runId} ${run.reason}`);
      if (held) shown.add(`${run.runId} ${run.reason}`);
      if (held) draw([`${label(run)} ${MARKS.waiting} ${run.message} ${run.next}`]);
      runs.set(run.runId, run);
      const fresh = stepsOf(run).filter((step) => !shown.has(keyOf(run, step)) && !(live && step.status === "running"));
      for (const step of fresh) shown.add(keyOf(run, step));
      draw(
        fresh.map((step) => {
          const start = `${label(run)} ${MARKS[step.status]} ${step.stepId}`;
          if (step.status === "running") return start;
          const summary = clip(
            oneLine(step.summary ?? ""),
            Math.max(4, width() - labelWidth - 12 - Math.max(11, step.stepId.length)),
          );
          return `${start}${" ".repeat(Math.max(0, 11 - step.stepId.length))} ${colours.dim(elapsed(step).padStart(6))}  ${summary}`;
        }),
      );
    },
    say: (line: string) => draw([line]),
    close() {
      clearInterval(ticker);
      draw([], true);
    },
  };
}
