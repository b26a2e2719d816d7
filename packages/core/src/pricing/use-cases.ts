import * as Effect from "effect/Effect";
import { budgetsFor, timeZoneOf } from "../budgets/budget.ts";
import { addDays, dayIn, startOfDay } from "../budgets/period.ts";
import { refuse } from "../errors.ts";
import { type Handlers, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { toUsd } from "./cost.ts";
import type { costOperations } from "./operations.ts";
import { costReport, spentOn } from "./report.ts";

export const costUseCases = ({ store, clock }: Pick<Ports, "store" | "clock">): Handlers<typeof costOperations> => {
  const rangeOf = Effect.fnUntraced(function* (given: {
    projectId?: string;
    from?: string;
    to?: string;
    days: number;
  }) {
    const { projectId = null } = given;
    if (projectId !== null) yield* rule(() => findProject(store.read, projectId));
    const timeZone = timeZoneOf(store.read);
    const to = given.to ?? dayIn(timeZone, clock.now());
    const from = given.from ?? addDays(to, 1 - given.days);
    if (from > to)
      return yield* Effect.fail(refuse("invalid_request", `${from} is after ${to}. Give the earlier day first.`));
    const query = { projectId, from: startOfDay(timeZone, from), to: startOfDay(timeZone, addDays(to, 1)) };
    return { from, to, timeZone, query };
  });

  return {
    getCost: Effect.fnUntraced(function* ({ by, daily, ...given }) {
      const { query, ...range } = yield* rangeOf(given);
      return {
        ...range,
        by,
        ...costReport(store.read, query, { by, daily, timeZone: range.timeZone }),
        budgets: budgetsFor(store.read, query.projectId, clock.now()).map((budget) => ({
          scope: budget.projectId === null ? ("overall" as const) : ("project" as const),
          period: budget.period,
          limitUsd: toUsd(budget.limitMicroUsd),
          spent: spentOn(store.read, budget, range.timeZone),
          countedUsd: toUsd(store.read.calls.spent(budget)),
          resetsAt: budget.to,
        })),
      };
    }),

    getCall: ({ projectId, callId }) =>
      rule(() => {
        const call = store.read.calls.get(callId);
        return call?.projectId === projectId
          ? call
          : refuse("call_not_found", `The project has no call ${callId}. listCalls gives those that it has.`);
      }),

    listCalls: Effect.fnUntraced(function* ({ after, limit, ...given }) {
      const calls = store.read.calls.within((yield* rangeOf(given)).query, { after, limit });
      return {
        calls: calls.map((call) => ({ ...call, specIds: store.read.runs.get(call.runId ?? "")?.specIds ?? [] })),
        nextAfter: calls[limit - 1]?.id ?? null,
      };
    }),
  };
};
