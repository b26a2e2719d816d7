import { type Handlers, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { inboxOf } from "./items.ts";
import type { inboxOperations } from "./operations.ts";

export const inboxUseCases = ({ store, clock }: Pick<Ports, "store" | "clock">): Handlers<typeof inboxOperations> => ({
  getInbox: () => rule(() => inboxOf(store.read, clock.now())),
});
