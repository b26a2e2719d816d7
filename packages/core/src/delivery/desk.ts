import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Semaphore from "effect/Semaphore";
import { tidy } from "../cleanup/tidy.ts";
import { isRefusal, messageOf } from "../errors.ts";
import { letsGo, openSiblings, refuseForSiblings } from "../joint/siblings.ts";
import type { Caller } from "../operations/operation.ts";
import { transact, type UseCase } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { cancelRuns } from "../runs/cancel.ts";
import type { Variables } from "../settings/environment.ts";
import { refuseHeldWork } from "../terminals/hold.ts";
import { type DeliveryContext, deliveryContext } from "./context.ts";
import { type Delivery, type Move, needsPerson } from "./delivery.ts";
import { isMergedLocally } from "./merge-local.ts";
import { effectsOf, type MoveOptions } from "./moves.ts";
import { findDelivery, saveDelivery, withWarning } from "./record.ts";
import { fileRequest, openRequest } from "./requests.ts";
import { destination, type Expectation, refuseMove, refuseOtherCommit } from "./table.ts";

export interface MoveRequest extends MoveOptions, Expectation {
  projectId: string;
  deliveryId: string;
  /** The agent's request that this move confirms. */
  requestId?: string;
  env?: Variables;
}

/** These change the user's checkout or their base. After a restart they are looked into, and never done unasked. */
const NOT_REPEATED: Move[] = ["merge-local", "merge-pr", "checkout"];

/** Carries out moves on deliveries, each under its lease, and does what the store says is still owed. */
export function makeDesk(ports: Ports) {
  const { store, clock, ids, background } = ports;
  /** The leases whose moves this process is carrying out, and the lineages that it is tidying. */
  const working = new Set<string>();
  const tidying = new Map<string, Semaphore.Semaphore>();
  const localMerges = new Map<string, Semaphore.Semaphore>();
  const jointMoves = new Map<string, Semaphore.Semaphore>();

  const inTurn = <Value>(turns: Map<string, Semaphore.Semaphore>, key: string, work: UseCase<Value>) => {
    const turn = turns.get(key) ?? Semaphore.makeUnsafe(1);
    turns.set(key, turn);
    return Semaphore.withPermit(turn, work);
  };

  /** One at a time for each repository, because generations share branches and git's worktree list. */
  const tidyUp = (deliveryId: string) =>
    Effect.flatMap(deliveryContext(ports, deliveryId), (context) =>
      inTurn(tidying, context.repository.id, tidy(context)),
    );

  function release(context: DeliveryContext, move: Move, exit: Exit.Exit<unknown, unknown>) {
    // A lease that outlives the process is how the next one learns of unfinished work.
    if (background.isStopped() && Exit.isFailure(exit)) return Effect.void;
    return context
      .change((delivery) => {
        const free = { ...delivery, lease: null };
        if (Exit.isSuccess(exit)) return { ...free, decision: destination(move, delivery.decision) };
        if (delivery.decision !== "building") return free;
        const failure = { code: "internal_error", message: messageOf(Cause.squash(exit.cause)), blocked: false };
        return { ...free, decision: "pr_failed", failure };
      })
      .pipe(Effect.orDie, Effect.asVoid);
  }

  function perform(
    deliveryId: string,
    { move, token }: NonNullable<Delivery["lease"]>,
    request: Partial<MoveRequest> = {},
  ) {
    working.add(token);
    return Effect.gen(function* () {
      const context = yield* deliveryContext(ports, deliveryId, request.env);
      const effects = Effect.suspend(() => effectsOf[move](context, request));
      const inOrder = move === "merge-local" ? inTurn(localMerges, context.repository.id, effects) : effects;
      const whole = inOrder.pipe(Effect.onExit((result) => release(context, move, result)));
      // Moves on the deliveries of one piece of work read each other's commits, and write each other's links.
      const [joint] = context.current().jointRootIds;
      const exit = yield* Effect.exit(joint === undefined ? whole : inTurn(jointMoves, joint, whole));
      yield* tidyUp(deliveryId);
      yield* exit;
      return context.current();
    }).pipe(Effect.ensuring(Effect.sync(() => working.delete(token))));
  }

  function attend(deliveryId: string) {
    const delivery = store.read.deliveries.get(deliveryId);
    if (delivery?.lease && !working.has(delivery.lease.token))
      background.leave(`${delivery.lease.move} of ${deliveryId}`, perform(deliveryId, delivery.lease));
    else if (delivery?.untidy && !delivery.lease) background.leave(`Tidying ${deliveryId}`, tidyUp(deliveryId));
  }

  const lookInto = Effect.fnUntraced(function* ({ id, lease }: Delivery) {
    const context = yield* deliveryContext(ports, id);
    const merged =
      lease?.move === "merge-local" && (yield* isMergedLocally(context).pipe(Effect.orElseSucceed(() => false)));
    const warning = {
      code: "operation_interrupted",
      message: `The server stopped during ${lease?.move}. Do it again.`,
    };
    yield* context.change((now) =>
      merged ? { ...now, lease: null, decision: "merged" } : withWarning({ ...now, lease: null }, warning),
    );
  });

  /** Takes the lease or is refused. The move then goes on even if the caller leaves. */
  const carryOut = (move: Move, request: MoveRequest): UseCase<Delivery> =>
    Effect.gen(function* () {
      const lease = { move, token: ids.next("lease") };
      const claimed = yield* transact(store, (tx) => {
        const delivery = findDelivery(tx, request);
        if (isRefusal(delivery)) return delivery;
        const confirmed = request.requestId === undefined ? undefined : openRequest(delivery, request.requestId);
        if (isRefusal(confirmed)) return confirmed;
        const refusal =
          refuseMove(delivery, move, request.expected) ??
          refuseOtherCommit(delivery, request.expectedCommit) ??
          refuseHeldWork(tx, delivery) ??
          refuseForSiblings(tx, delivery, move);
        if (refusal) return refusal;
        // Work in several repositories is let go of in all of them. Their leases carry that across a crash.
        const others = (letsGo(move) ? openSiblings(tx, delivery) : []).map((sibling) => ({
          ...sibling,
          lease: { move, token: ids.next("lease") },
        }));
        const leased = [{ ...delivery, lease }, ...others];
        for (const one of leased) {
          working.add(one.lease.token);
          saveDelivery(tx, one, clock.now());
        }
        return { id: delivery.id, others };
      });
      const rest = Effect.forEach(claimed.others, (other) => Effect.exit(perform(other.id, other.lease, request)));
      return background.start(
        Effect.gen(function* () {
          const own = yield* Effect.exit(perform(claimed.id, lease, request));
          yield* Effect.all(yield* rest);
          return yield* own;
        }),
      );
    }).pipe(Effect.uninterruptible, Effect.flatten);

  return {
    /** Carries a move out. One that needs a person is only noted for them, if it is an agent that calls. */
    move(move: Move, request: MoveRequest, { agent }: Caller): UseCase<Delivery> {
      const { method, whenReady } = request;
      return agent && needsPerson(move)
        ? fileRequest(ports, request, { by: agent.name, move, method, whenReady })
        : carryOut(move, request);
    },

    /** Takes up what the delivery still owes, unless that is under way. */
    attend,

    /** Work on a repository's worktrees and branches takes turns with tidying. */
    whileNotTidying: <Value>(repositoryId: string, work: UseCase<Value>) => inTurn(tidying, repositoryId, work),

    async start() {
      const owed = store.read.deliveries.owed();
      for (const delivery of owed)
        if (delivery.lease && NOT_REPEATED.includes(delivery.lease.move)) await Effect.runPromise(lookInto(delivery));
      // Nobody waits for these any more. The watcher starts again those that a pull request needs.
      const proofs = store.read.runs.unfinished().filter(({ purpose }) => purpose === "proof");
      background.leave(
        "Ending old proofs",
        cancelRuns(
          ports,
          proofs.map(({ id }) => id),
        ),
      );
      store.onEvents((events) => {
        const changed = events
          .filter(({ type }) => type === "delivery.updated")
          .map(({ data }) => String(data.deliveryId));
        for (const id of new Set(changed)) attend(id);
      });
      for (const { id } of store.read.deliveries.owed()) attend(id);
    },
  };
}

export type Desk = ReturnType<typeof makeDesk>;
