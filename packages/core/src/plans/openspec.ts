import type { Confinement } from "../sandbox/sandbox.ts";
import { bullets, paragraphs, section } from "../text/markdown.ts";
import { oneLine } from "../text/terminal.ts";
import type { Plan } from "./plan.ts";

/** It follows the links that an agent has left, so it runs in the sandbox too. */
interface Confined {
  path: string;
  confinement: Confinement | undefined;
}

/** OpenSpec's own program. Each method gives what went wrong, or null. */
export interface OpenSpec {
  validate(worktree: Confined, change: string, signal: AbortSignal): Promise<string | null>;
  /** Of one change or, with null, of all changes and specs. Finding nothing to validate is a failure. */
  validateStrictly(worktree: Confined, change: string | null, signal: AbortSignal): Promise<string | null>;
  /** Merges the change's deltas into the main specs, and moves it to the archive. */
  archive(worktree: Confined, change: string, signal: AbortSignal): Promise<string | null>;
}

export const changeFolder = (change: string) => `openspec/changes/${change}`;

const capabilitiesOf = (plan: Plan) => [...new Set(plan.requirements.map(({ capability }) => capability))];

function renderDelta(requirements: Plan["requirements"]) {
  const render = ({ change, name, text, scenarios }: Plan["requirements"][number]) =>
    paragraphs(
      `### Requirement: ${oneLine(name)}\n${change === "removed" ? `**Reason**: ${text}` : text}`,
      ...scenarios.map(
        (scenario) =>
          `#### Scenario: ${oneLine(scenario.name)}\n- **WHEN** ${scenario.when}\n- **THEN** ${scenario.outcome}`,
      ),
    );
  return paragraphs(
    ...["added", "modified", "removed"].map((kind) =>
      section(
        `${kind.toUpperCase()} Requirements`,
        paragraphs(...requirements.filter(({ change }) => change === kind).map(render)),
      ),
    ),
  );
}

/** The plan as the files of an OpenSpec change, by path within its folder. */
export function changeFiles(title: string, plan: Plan): Record<string, string> {
  const capabilities = capabilitiesOf(plan);
  const files = {
    ".openspec.yaml": `schema: spec-driven${capabilities.length === 0 ? "\nskip_specs: true" : ""}`,
    "proposal.md": paragraphs(
      section("Why", `${title}. ${plan.summary}`),
      section("What Changes", bullets(plan.tasks)),
    ),
    "design.md": paragraphs(section("Design", plan.design), section("Assumptions", bullets(plan.assumptions))),
    "tasks.md": section("Tasks", bullets(plan.tasks.map((task, index) => `[ ] ${index + 1}. ${oneLine(task)}`))),
    ...Object.fromEntries(
      capabilities.map((name) => [
        `specs/${name}/spec.md`,
        renderDelta(plan.requirements.filter(({ capability }) => capability === name)),
      ]),
    ),
  };
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, `${text}\n`]));
}

/** Whether a path belongs to the plan, before or after archiving, rather than to the code. */
export function isPlanFile(path: string, change: string | null, plan: Plan | undefined) {
  if (change === null) return false;
  const archived = /^openspec\/changes\/archive\/\d{4}-\d\d-\d\d-([^/]+)\//.exec(path)?.[1];
  return (
    path.startsWith(`${changeFolder(change)}/`) ||
    archived === change ||
    (plan !== undefined && capabilitiesOf(plan).some((name) => path === `openspec/specs/${name}/spec.md`))
  );
}
