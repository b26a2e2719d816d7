import fc from "fast-check";
import { expect, it } from "vitest";
import { inOrder, refuseCircle } from "./order.ts";
import { plan } from "./plan.ts";

const options = { seed: 10, numRuns: 300 };
const spec = (id, prerequisites, more = {}) => ({
  id,
  prerequisites,
  status: "todo",
  priority: "medium",
  childIds: [],
  ...more,
});
const ordered = (specs, ids = specs.map(({ id }) => id)) => inOrder((id) => specs.find((one) => one.id === id), ids);

/** Spec n may need any with a higher number, so that the order of the numbers is never the answer. */
const backlogs = fc
  .array(
    fc.record({
      needs: fc.uniqueArray(fc.integer({ min: 1, max: 4 }), { maxLength: 3 }),
      fails: fc.nat(9),
      priority: fc.constantFrom("low", "high"),
    }),
    { minLength: 1, maxLength: 14 },
  )
  .map((all) =>
    all.map(({ needs, fails, priority }, index) =>
      spec(
        index + 1,
        needs.map((step) => index + 1 + step).filter((id) => id <= all.length),
        { priority, fails: fails === 0 },
      ),
    ),
  );

it("puts children in the place of a spec that was split, and names a circle that runs through one", () => {
  const specs = [spec(1, [], { childIds: [3, 4] }), spec(2, [1]), spec(3, []), spec(4, [3], { status: "cancelled" })];
  expect(ordered(specs, [2]).map(({ spec: { id }, needs, inScope }) => [id, needs, inScope])).toEqual([
    [3, [], false],
    [2, [3], true],
  ]);
  specs[2].prerequisites = [2];
  expect(refuseCircle(ordered([...specs, spec(5, [2])]))?.message).toMatch(/#[23] needs #[23] needs #[23]\./);
});

it("starts each spec once, on code that holds what it needs, within the limits, and merges all that no failure holds", () => {
  const worlds = fc.record({
    specs: backlogs,
    slots: fc.integer({ min: 1, max: 4 }),
    limit: fc.integer({ min: 1, max: 20 }),
    stack: fc.boolean(),
    remote: fc.constantFrom(null, "origin"),
    picks: fc.infiniteStream(fc.nat()),
  });
  fc.assert(
    fc.property(worlds, ({ specs, slots, limit, stack, remote, picks }) => {
      const intent = {
        state: "on",
        accept: true,
        stack,
        pauseAfterEach: false,
        hasLaunched: false,
        slots,
        landed: [],
        turn: null,
        entries: {},
        bases: { r: { remote } },
      };
      const nodes = ordered(specs);
      /** By spec: its phase, the specs whose work is in its code, and the one below it. */
      const world = new Map(specs.map(({ id }) => [id, { phase: "unstarted", code: [], lower: null }]));
      const base = [];
      const below = (id) => (world.get(id).lower === null ? [] : [world.get(id).lower, ...below(world.get(id).lower)]);
      const driftOf = (id) => {
        const lower = world.get(world.get(id).lower);
        return lower?.phase === "merged" ? "merged" : lower && lower.version !== world.get(id).on ? "changed" : null;
      };
      const sightOf = ({ spec: { id }, needs }) => {
        const { phase, version } = world.get(id);
        const restsOn = below(id).filter((one) => world.get(one).phase !== "merged");
        const isSound = [id, ...restsOn].every((one) => driftOf(one) === null);
        const work = {
          deliveryId: `${id}`,
          repositoryId: "r",
          isOwn: true,
          isVerified: true,
          isSound,
          restsOn,
          drift: driftOf(id),
          objection: null,
          mark: `${version}`,
        };
        return {
          id,
          needs,
          repositoryIds: ["r"],
          inScope: true,
          phase,
          takesSlot: phase === "working",
          work: phase === "unstarted" ? null : work,
        };
      };
      const inPhase = (...phases) => [...world].filter(([, { phase }]) => phases.includes(phase));
      const undecided = () => inPhase("working", "built", "failed").length;

      function perform({ kind, specId, on }) {
        const own = world.get(specId);
        expect(own.phase).toBe(kind === "launch" ? "unstarted" : "built");
        expect(kind === "land" ? own.lower : null).toBeNull();
        if (kind === "land") {
          own.phase = "merged";
          return base.push(specId);
        }
        const lower = kind === "launch" ? on?.id : below(specId).find((id) => world.get(id).phase !== "merged");
        const code = [...(lower ? world.get(lower).code : base), specId];
        Object.assign(own, { phase: "working", lower: lower ?? null, on: world.get(lower)?.version, code });
        expect(code).toEqual(expect.arrayContaining(specs[specId - 1].prerequisites));
        if (kind === "update") return undefined;
        intent.entries[specId] = { since: lower ? intent.entries[lower].since : intent.landed.length };
        expect(inPhase("working").length).toBeLessThanOrEqual(slots);
        return expect(undecided()).toBeLessThanOrEqual(limit);
      }

      for (let steps = 0; ; steps++) {
        expect(steps).toBeLessThan(2000);
        const { tasks, turn, landed, isBusy, verdicts } = plan(intent, nodes.map(sightOf), {
          now: "",
          room: limit - undecided(),
        });
        Object.assign(intent, { turn, landed });
        const endings = inPhase("working").map(
          ([id, own]) =>
            () =>
              Object.assign(own, { phase: specs[id - 1].fails ? "failed" : "built", version: steps }),
        );
        const moves = [...tasks.map((task) => () => perform(task)), ...endings];
        expect([isBusy, tasks.filter(({ kind }) => kind === "land").length <= 1]).toEqual([moves.length > 0, true]);
        if (moves.length > 0) {
          moves[picks.next().value % moves.length]();
          continue;
        }
        const isHeld = (id) => specs[id - 1].fails || specs[id - 1].prerequisites.some(isHeld);
        for (const [at, id] of base.entries())
          expect(base.slice(0, at)).toEqual(expect.arrayContaining(specs[id - 1].prerequisites));
        for (const { id } of undecided() < limit ? specs : [])
          expect(verdicts.get(id).standing).toMatch(isHeld(id) ? /failed|blocked/ : /merged/);
        return;
      }
    }),
    options,
  );
});

it("is not busy with the retry of a launch that could not start anyway", () => {
  const setback = { message: "Offline", count: 1, passing: true, retryAt: "2", since: "0", mark: "base" };
  const intent = { state: "on", slots: 1, landed: [], turn: null, entries: { 1: { setback } }, bases: {} };
  const sight = { id: 1, needs: [], inScope: true, phase: "unstarted", work: null };
  const isBusy = (now, room, slots = 1) => plan({ ...intent, slots }, [sight], { now, room }).isBusy;
  expect([isBusy("1", 1), isBusy("3", 1)]).toEqual([true, true]);
  expect([isBusy("1", 0), isBusy("3", 0), isBusy("1", 1, 0), isBusy("3", 1, 0)]).toEqual([false, false, false, false]);
});
