import { isRefusal, refuse } from "../errors.ts";
import { builtInLoops } from "../loops/built-in.ts";
import { compileLoop, settingsUnder, takesSpec } from "../loops/compile.ts";
import type { Definition } from "../loops/definition.ts";
import { findPublished, refuseInvalid, vocabularyOf } from "../loops/library.ts";
import type { Loop } from "../loops/loop.ts";
import { raceLoop } from "../loops/race.ts";
import { withStrongRepair } from "../loops/strong-repair.ts";
import { validateLoop } from "../loops/validate.ts";
import type { Ports } from "../ports.ts";
import type { Cast } from "../providers/cast.ts";
import type { Settings, SettingsLayer } from "../settings/settings.ts";

interface Plan {
  settings: Settings;
  flags: SettingsLayer;
  cast: Cast;
  usesOpenSpec: boolean;
}

export interface LoopChoice {
  loop: Loop;
  loopName: string;
  takesSpec: boolean;
  /** With the loop's own limits. */
  settings: Settings;
}

/** A race has its candidates in place of a strong repairer. */
export function arranged(loop: Loop, { cast, settings }: Pick<Plan, "cast" | "settings">) {
  const candidates = Object.keys(cast.candidates);
  if (candidates.length > 0) return raceLoop(loop, candidates, settings);
  return cast.strong ? withStrongRepair(loop) : loop;
}

/** The graph that a launch freezes. With `draft`, that stands in for what is published. */
export function chooseLoop(ports: Pick<Ports, "store" | "steps">, plan: Plan, draft?: Definition) {
  const { loop: id } = plan.settings;
  if (id === "revision" && !draft)
    return refuse("revision_loop_requires_revision", "A revision needs a delivery to revise. Name one, with a note.");
  const published = draft ?? findPublished(ports.store.read, id);
  if (isRefusal(published)) return published;

  const vocabulary = vocabularyOf(ports.store.read, ports);
  // A plugin that it needs may have gone since it was published.
  const invalid = refuseInvalid(published, validateLoop(published, vocabulary));
  if (invalid) return invalid;
  const settings = settingsUnder(published, plan.settings, plan.flags.maxCostUsd !== undefined);
  const loop = (!draft && builtInLoops.get(id)?.(settings)) || compileLoop(id, published, vocabulary, settings);
  if (!plan.usesOpenSpec && loop.steps.some(({ kind }) => kind === "openspec"))
    return refuse(
      "invalid_loop",
      `The loop "${id}" needs OpenSpec, and the base has no openspec folder. Run \`openspec init\` and commit, or choose another loop.`,
    );
  const choice: LoopChoice = {
    loop: arranged(loop, { ...plan, settings }),
    loopName: published.name,
    takesSpec: takesSpec(published, vocabulary),
    settings,
  };
  return choice;
}

export function refuseMismatch({ loop, takesSpec: takes }: LoopChoice, specs: number) {
  if (takes && specs === 0)
    return refuse(
      "spec_required",
      `The loop "${loop.id}" works on a spec. Give one: a file, a number, or the work in words.`,
    );
  return !takes && specs > 0
    ? refuse(
        "loop_takes_no_spec",
        `No step of the loop "${loop.id}" names the spec, so it would not be worked on. Run the loop without one, or give a step {{spec}}.`,
      )
    : undefined;
}
