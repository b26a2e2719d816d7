import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";
import { prepareErrandIn } from "../errands/errand.ts";
import type { ErrandOptions } from "../errands/operation.ts";
import { refuse } from "../errors.ts";
import { promised } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { totalCost } from "../pricing/cost.ts";
import { clip } from "../text/clip.ts";
import { EXPLAINER, explanationBudget } from "./budget.ts";
import type { Change } from "./change.ts";
import type { Located } from "./place.ts";
import { explainerPrompt } from "./prompts/explainer.ts";

const MAX_EXPLANATION_CHARACTERS = 8000;

type Options = Omit<ErrandOptions, "projectId"> & { overBudget?: true };

export function makeExplainer(ports: Ports) {
  const { store, clock, background } = ports;
  const turns = new Map<string, Semaphore.Semaphore>();

  const known = ({ project }: Located, { patchId }: Change) => {
    const explanation = store.read.stories.explanation(project.id, patchId);
    return explanation && Effect.succeed({ explanation, cached: true });
  };

  const write = Effect.fnUntraced(function* (located: Located, change: Change, { overBudget, ...options }: Options) {
    const { project, repository } = located;
    const { agent, go } = yield* prepareErrandIn(ports, project, repository, options);
    const budget = explanationBudget(ports, project);
    const ownBudget = !overBudget && budget.billings.includes(agent.billing) ? budget : undefined;
    if (ownBudget && ownBudget.leftMicroUsd <= 0) return yield* Effect.fail(ownBudget.refusal);
    return yield* promised((signal) =>
      go({ signal, say: () => {} }, async (ask) => {
        const { call, text } = await ask({ role: EXPLAINER, prompt: explainerPrompt(change), ownBudget });
        if (!text.trim()) throw refuse("invalid_reply", "The model said nothing. Try again, or choose another.");
        const explanation = {
          text: clip(text.trim(), MAX_EXPLANATION_CHARACTERS),
          callId: call.id,
          provider: call.provider,
          model: call.model,
          cost: totalCost([call]),
          createdAt: clock.now(),
        };
        store.write((tx) => tx.stories.explain(project.id, change.patchId, explanation));
        return { explanation, cached: false };
      }),
    );
  });

  /**
   * A project's explanations take turns, so that each sees what the last has written and spent. The work is the server's:
   * a caller who leaves finds the answer later.
   */
  return (located: Located, change: Change, options: Options) => {
    const turn = turns.get(located.project.id) ?? Semaphore.makeUnsafe(1);
    turns.set(located.project.id, turn);
    const inTurn = Effect.suspend(() => known(located, change) ?? write(located, change, options));
    return known(located, change) ?? background.start(turn.withPermits(1)(inTurn));
  };
}
