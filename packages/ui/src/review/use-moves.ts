import { type Action, type DeliveryView, isRefusal, type Packet } from "@railyard/core/api";
import { useNavigate } from "@solidjs/router";
import { createSignal } from "solid-js";
import { attempt } from "../data/action.ts";
import { api } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { refresh } from "../data/refresh.ts";
import type { ButtonKind } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { toast } from "../kit/toast.tsx";
import { t } from "../text/index.ts";

const RACES = ["stale_decision", "operation_in_progress", "invalid_revision_target", "pr_delivery_generation_conflict"];

interface Words {
  title: string;
  does: string;
}

type AgentRequest = NonNullable<DeliveryView["request"]>;

export function wordsFor({ move, method, whenReady }: AgentRequest): Words {
  const { moves, actions, request } = t.review;
  if (move === "merge-pr") return { title: moves.merge.title, does: request.merges(method, whenReady) };
  return move === "checkout" ? moves.checkout : actions[move];
}

/** Everything that can be done to a delivery. Each asks first, and says what it will do. */
export function useMoves(address: { projectId: string; deliveryId: string }, packet: () => Packet | undefined) {
  const navigate = useNavigate();
  /** What the user had wanted when someone else came first. */
  const [lost, setLost] = createSignal<{ wanted: string; wasBusy: boolean }>();

  async function racing(wanted: string, work: () => Promise<unknown>) {
    setLost(undefined);
    try {
      await work();
    } catch (error) {
      if (!isRefusal(error) || !RACES.includes(error.code)) throw error;
      setLost({ wanted, wasBusy: error.code === "operation_in_progress" });
    } finally {
      refresh((name) => name === "getPacket");
    }
  }

  const ask = (
    { title, does }: Words,
    work: () => Promise<unknown>,
    { question = t.review.ask(title), kind = undefined as ButtonKind | undefined, cautions = [] as string[] } = {},
  ) => confirm({ title: question, does, label: title, kind, cautions, work: () => racing(title, work) });

  /** It expects the delivery as it was on screen when the user was asked, and not as it may have become since. */
  function decision(action: Action, allowSecrets?: string) {
    const { decision: expectedDecision = "building", head } = packet()?.delivery ?? {};
    const expectedCommit = head?.commit;
    return () =>
      api.decideDelivery({
        projectId: address.projectId,
        prDeliveryId: address.deliveryId,
        action,
        expectedDecision,
        expectedCommit,
        allowSecrets,
      });
  }

  const follow = ({ runs, deliveryId }: { runs: DeliveryView["runs"]; deliveryId: string }) =>
    navigate(runs[0] ? paths.run(runs[0]) : paths.delivery({ ...address, deliveryId }));

  const { moves, actions } = t.review;
  const cautions = () => packet()?.cautions.map(({ message }) => message) ?? [];
  return {
    lost,
    racing,
    follow,
    take: (action: Action) =>
      ask(actions[action], decision(action), { cautions: action === "merge-local" ? cautions() : [] }),
    accept(unsentComments: number) {
      const verb = packet()?.verbs.accept;
      if (verb)
        ask({ title: actions[verb.action].title, does: verb.does }, decision(verb.action), {
          question: t.review.acceptTitle,
          cautions: [...cautions(), ...(unsentComments > 0 ? [t.review.unsent(unsentComments)] : [])],
        });
    },
    discard: () =>
      ask({ title: t.review.discard, does: packet()?.verbs.discard?.does ?? "" }, decision("discard"), {
        question: t.review.discardTitle,
        kind: "danger",
      }),
    pushAnyway() {
      const held = packet()?.delivery.failure?.secrets;
      const { title, does, question } = t.review.secrets;
      if (held)
        ask({ title, does: does(held.findings.length) }, decision("create-pr", held.id), { question, kind: "danger" });
    },
    confirmRequest(request: AgentRequest) {
      const verb = packet()?.verbs.accept;
      ask(
        { ...wordsFor(request), ...(verb?.action === request.move && { does: verb.does }) },
        () => api.confirmRequest({ ...address, requestId: request.id }),
        { cautions: cautions() },
      );
    },
    declineRequest: ({ id: requestId }: AgentRequest) =>
      attempt(racing(t.review.request.decline, () => api.declineRequest({ ...address, requestId }))),
    merge() {
      const expectedCommit = packet()?.delivery.head?.commit;
      ask(moves.merge, () => api.mergePullRequest({ ...address, expectedCommit }), { cautions: cautions() });
    },
    update: () => ask(moves.update, () => api.updateDelivery(address).then(follow)),
    checkout: () =>
      ask(moves.checkout, () =>
        api.checkoutDelivery({ projectId: address.projectId, prDeliveryId: address.deliveryId }),
      ),
    restore: () =>
      ask(moves.restore, async () => {
        const { delivery, branches } = await api.restoreDelivery(address);
        if (delivery) navigate(paths.delivery(delivery));
        else toast(t.review.restoredAs(branches));
      }),
  };
}

export type Moves = ReturnType<typeof useMoves>;
