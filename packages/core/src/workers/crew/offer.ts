import * as Effect from "effect/Effect";
import { describeIssues, isRefusal, refuse } from "../../errors.ts";
import { chooseProvider, preflight } from "../../launch/provider-choice.ts";
import { findProvider } from "../../providers/lookup.ts";
import { chooseSandbox } from "../../sandbox/choice.ts";
import { defaultSettings } from "../../settings/settings.ts";
import { type Offer, offerSchema } from "../worker.ts";
import type { WorkerPorts } from "./ports.ts";

export interface Terms extends Pick<Offer, "folder" | "slots" | "labels"> {
  /** Offers just these, and vouches for them. By default, each provider is asked whether it is ready. */
  providers?: readonly string[];
}

/** Looks at what this machine has. Rejects with a refusal if it cannot keep its terms. */
export async function makeOffer(ports: WorkerPorts, { providers: named, ...terms }: Terms): Promise<Offer> {
  const { host, providers } = ports;
  const unknown = named?.map((id) => findProvider(providers, id)).find(isRefusal);
  if (unknown) throw unknown;

  async function examine(id: string) {
    const choice = chooseProvider(providers, defaultSettings, id);
    const found = isRefusal(choice)
      ? undefined
      : await Effect.runPromise(preflight(ports, choice, defaultSettings, host.env)).catch(() => undefined);
    return { id, ready: found !== undefined || named !== undefined, billing: found?.billing ?? "unknown" };
  }

  const offer = offerSchema.safeParse({
    ...terms,
    version: host.version,
    sandbox: (await chooseSandbox(ports, { mode: undefined, env: host.env, settings: defaultSettings })).tool !== null,
    providers: await Promise.all((named ?? providers.list().map(({ id }) => id)).map(examine)),
    steps: ports.steps.list().map(({ id }) => id),
  });
  if (!offer.success) throw refuse("invalid_request", `The worker cannot start. ${describeIssues(offer.error)}.`);
  return offer.data;
}
