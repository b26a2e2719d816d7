import * as Effect from "effect/Effect";
import { numberedSlug } from "../delivery/names.ts";
import { bindTokens } from "../loops/shell-line.ts";
import { FORKED, END, type Loop, reachableFrom, START, type Step, stepIn } from "../loops/loop.ts";
import { fillTemplate } from "../loops/template.ts";
import { type Handlers, promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { routed } from "../profiles/casting.ts";
import { customInstructions } from "../profiles/instructions.ts";
import type { FrozenProfile } from "../profiles/profile.ts";
import { findProject } from "../projects/lookup.ts";
import { primaryOf } from "../projects/project.ts";
import { agentFor, type Cast, castOf } from "../providers/cast.ts";
import { findSpec } from "../specs/backlog.ts";
import { parseSpec } from "../specs/markdown.ts";
import { numberCriteria, type Spec, type SpecDraft } from "../specs/spec.ts";
import { type Known, knownValue, scopeNote } from "../steps/briefing.ts";
import { stepKinds } from "../steps/registry.ts";
import { paragraphs } from "../text/markdown.ts";
import type { dryRunOperations } from "./dry-run-operations.ts";
import { chooseLoop, refuseMismatch } from "./loop-choice.ts";
import { planFor } from "./plan.ts";

const SAMPLE =
  "# An example spec\n\nThe text of the spec stands here.\n\n## Acceptance criteria\n\n- Its first criterion";

const unstored = (projectId: string, { title, description = "", ...draft }: SpecDraft): Spec => ({
  projectId,
  id: 0,
  title,
  description,
  criteria: numberCriteria(draft.criteria ?? []),
  priority: draft.priority ?? "medium",
  labels: draft.labels ?? [],
  status: "todo",
  prerequisites: [],
  repositoryIds: [],
  attachmentIds: [],
  parentId: null,
  childIds: [],
  needsReview: false,
  ownerRunId: null,
  createdAt: "",
  updatedAt: "",
});

async function preview(
  known: Known,
  casting: { cast: Cast; profile: FrozenProfile | null },
  { id, kind: name, title, config }: Step,
) {
  const kind = stepKinds.get(name);
  const valueOf = (token: string) => knownValue(known, token) ?? `‹${token}: known only when the step runs›`;
  const template = kind?.prompt?.(kind.config.parse(config));
  const shell = name === "shell" ? bindTokens(String(config.run)) : undefined;
  const { settings } = known;
  const listed = new Map([
    [START, settings.setup],
    ["verify", settings.checks],
    ["teardown", settings.teardown],
  ]).get(name);
  const { provider, model, effort } = agentFor(casting.cast, config);
  const custom = customInstructions(casting, String(config.role));
  return {
    stepId: id,
    kind: name === "plugin" ? String(config.use) : name,
    title: title ?? null,
    agent: kind?.paid ? { role: String(config.role), provider, model, effort } : null,
    prompt:
      template === undefined ? null : paragraphs(await fillTemplate(template, valueOf), scopeNote(settings), custom),
    commands: shell ? [shell.line] : (listed ?? []).map(({ run }) => run),
    variables: Object.fromEntries([...(shell?.variables ?? [])].map(([token, variable]) => [variable, valueOf(token)])),
    next: known.loop.edges.filter(({ from, on }) => from === id && on !== FORKED).map(({ on, to }) => ({ on, to })),
  };
}

/** Nearest to the start first, and the ends last. Twins that only a failure calls for come after the others. */
function inOrder(loop: Loop) {
  const starts = loop.steps.filter(({ kind }) => kind === START).map(({ id }) => id);
  const steps = [...new Set([...reachableFrom(loop.edges, starts), ...loop.steps.map(({ id }) => id)])];
  return steps
    .flatMap((id) => stepIn(loop, id) ?? [])
    .toSorted((a, b) => Number(a.kind === END) - Number(b.kind === END));
}

export const dryRunUseCases = (ports: Ports): Handlers<typeof dryRunOperations> => ({
  dryRun: Effect.fnUntraced(function* ({ projectId, spec: given, definition, ...options }) {
    const reader = ports.store.read;
    const project = yield* rule(() => findProject(reader, projectId));
    const plan = yield* planFor(ports, project, primaryOf(project), options);
    const choice = yield* rule(() => chooseLoop(ports, plan, definition));
    if (given !== undefined) yield* rule(() => refuseMismatch(choice, 1));
    const spec =
      typeof given === "number"
        ? yield* rule(() => findSpec(reader, projectId, given))
        : unstored(projectId, yield* rule(() => parseSpec(given ?? SAMPLE)));

    // Every candidate of a race goes through the same loop, so the first stands for all.
    const [candidate] = choice.loop.forks?.filter(({ isCandidate }) => isCandidate) ?? [];
    const known: Known = {
      specs: choice.takesSpec ? [spec] : [],
      addenda: reader.addenda.of(projectId, spec.id).filter(({ status }) => status === "open"),
      brief: { followUp: options.followUp },
      settings: choice.settings,
      loop: candidate?.loop ?? choice.loop,
      change: plan.usesOpenSpec ? `spec-${numberedSlug(spec)}-xxxx` : null,
    };
    const { cast, profile } = yield* rule(() =>
      routed({ ...plan, loop: choice.loop }, choice.takesSpec ? spec.labels : []),
    );
    const casting = { cast: candidate ? castOf(cast, candidate) : cast, profile };
    const steps = yield* promised(() => Promise.all(inOrder(known.loop).map((step) => preview(known, casting, step))));
    return {
      loopName: choice.loopName,
      takesSpec: choice.takesSpec,
      candidates: Object.keys(plan.cast.candidates),
      steps,
    };
  }),
});
