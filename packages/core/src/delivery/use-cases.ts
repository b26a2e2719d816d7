import { refuse } from "../errors.ts";
import { type Handlers, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { viewRun } from "../runs/view.ts";
import { implementationOutcome } from "./delivery.ts";
import type { deliveryOperations } from "./operations.ts";

export const deliveryUseCases = ({ store }: Pick<Ports, "store">): Handlers<typeof deliveryOperations> => ({
  getDelivery: ({ projectId, deliveryId }) =>
    rule(() => {
      const delivery = store.read.deliveries.get(deliveryId);
      if (delivery?.projectId !== projectId)
        return refuse("delivery_not_found", `The project has no delivery ${deliveryId}. Each run names its own.`);
      const runs = store.read.runs.ofDelivery(deliveryId);
      return {
        ...delivery,
        implementationOutcome: implementationOutcome(runs),
        runs: runs.map((run) => viewRun(store.read, run)),
      };
    }),
});
