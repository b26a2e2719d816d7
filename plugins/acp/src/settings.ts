import { type ClientContext, methods } from "@agentclientprotocol/sdk";
import type { CallContext, CallRequest } from "railyard/plugin";
import { z } from "zod";
import { Refusal } from "./failure.ts";
import type { Options } from "./options.ts";

const choice = z.object({ value: z.string(), name: z.string() });
const selector = z.object({
  id: z.string(),
  category: z.string(),
  currentValue: z.string(),
  options: z.array(z.union([choice, z.object({ options: z.array(choice) }).transform(({ options }) => options)])),
});

/** `models` and `session/set_model` come from a draft of the protocol, which agents still speak. */
const offerSchema = z
  .object({
    configOptions: z.array(z.unknown()).catch([]),
    modes: z
      .object({ availableModes: z.array(z.object({ id: z.string() })) })
      .optional()
      .catch(undefined),
    models: z.object({ currentModelId: z.string() }).optional().catch(undefined),
  })
  .catch({ configOptions: [] });

/** Sets a session's mode and model. It gives the model that the session then has, if that is known. */
export async function configure(
  agent: ClientContext,
  { sessionId, offer }: { sessionId: string; offer: unknown },
  { options, access, model }: CallRequest<Options>,
  { emit }: CallContext,
) {
  const { configOptions, modes, models } = offerSchema.parse(offer);
  const selectors = configOptions.flatMap((option) => selector.safeParse(option).data ?? []);
  const selectorOf = (category: string) => selectors.find((option) => option.category === category);
  const select = (configId: string, value: string) =>
    agent.request(methods.agent.session.setConfigOption, { sessionId, configId, value });

  const setting = access === "read" ? "readerMode" : "writerMode";
  const modeId = options[setting];
  if (modeId !== undefined) {
    const modeSelector = selectorOf("mode");
    const offered =
      modeSelector?.options.flat().map(({ value }) => value) ?? modes?.availableModes.map(({ id }) => id) ?? [];
    if (!offered.includes(modeId))
      throw new Refusal(
        "error",
        `it has no mode "${modeId}". Correct providers.acp.${setting}. It offers: ${offered.join(", ") || "none"}.`,
      );
    if (modeSelector) await select(modeSelector.id, modeId);
    else await agent.request(methods.agent.session.setMode, { sessionId, modeId });
  }

  const modelSelector = selectorOf("model");
  if (model === null) return modelSelector?.currentValue ?? models?.currentModelId;
  if (modelSelector) {
    const named = modelSelector.options.flat().find(({ value, name }) => value === model || name === model);
    await select(modelSelector.id, named?.value ?? model);
  } else if (models) await agent.request("session/set_model", { sessionId, modelId: model });
  else {
    emit({ type: "notice", text: `The agent offers no choice of model. Ask for "${model}" in providers.acp.args.` });
    return undefined;
  }
  return model;
}
