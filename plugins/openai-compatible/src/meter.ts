import { addUsage, type CallContext, type Portion, type Spend } from "railyard/plugin";
import type { Completion } from "./stream.ts";

/** Adds up what a call's requests have used, and tells the host after each. */
export function meter(emit: CallContext["emit"]) {
  const portions: Portion[] = [];
  let spend: Spend = {};
  let warned = false;
  return {
    total: (): Spend => (warned ? { ...spend, incomplete: true } : spend),
    count({ usage, model, failure }: Completion, asked: string) {
      if (usage) {
        portions.push({ model: model ?? asked, usage, oneRequest: true });
        const total = {
          usage: addUsage(portions.map((one) => one.usage)),
          portions: [...portions],
          model: model ?? asked,
        };
        spend = total;
        emit({ type: "usage", ...total });
      } else if (!failure && !warned) {
        warned = true;
        emit({ type: "notice", text: "The server reported no usage for a request, so its tokens are not counted." });
      }
    },
  };
}
