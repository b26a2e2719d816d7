import { z } from "zod";
import { topics } from "./topics.ts";

const choices = [...topics, "run", "delivery", "budget"] as const;

export const configSchema = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: "must be an address that begins with https://" })
    .max(2000)
    .describe("Where to post. It is kept secret, because many such addresses are."),
  secret: z.string().min(16).max(500).optional().describe("Signs each request. At least 16 characters."),
  format: z.enum(["json", "slack"]).default("json").describe("slack also suits Mattermost and Rocket.Chat."),
  events: z
    .array(z.enum(choices))
    .min(1)
    .default(["run", "delivery", "budget"])
    .describe("run, delivery or budget, or single ones such as run.failed and delivery.merged."),
  allowPrivate: z.boolean().default(false).describe("Allow an address on this machine or in a private network."),
});
export type Config = z.infer<typeof configSchema>;
