import { reaches } from "../access/authorise.ts";
import { type Handlers, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { inboxOf } from "./items.ts";
import type { inboxOperations } from "./operations.ts";

export const inboxUseCases = ({ store, clock }: Pick<Ports, "store" | "clock">): Handlers<typeof inboxOperations> => ({
  getInbox: (_input, caller) =>
    rule(() => {
      const { items, underWay } = inboxOf(store.read, clock.now());
      const isShown = ({ projectId }: { projectId: string | null }) => projectId === null || reaches(caller, projectId);
      return { items: items.filter(isShown), underWay: underWay.filter(isShown) };
    }),
});
