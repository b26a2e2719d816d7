import { describeIssues, refuse } from "@railyard/core/api";
import type { z } from "zod";
import type { Call, Reply, Single } from "./action.ts";

export const defineSingle = <Input extends z.ZodObject>(
  about: string,
  input: Input,
  answer: (input: z.output<Input>, call: Call) => Promise<Reply>,
): Single => ({
  about,
  input,
  async answer(given, call) {
    const parsed = input.safeParse(Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)));
    if (!parsed.success) throw refuse("invalid_request", `The request is not valid. ${describeIssues(parsed.error)}.`);
    return answer(parsed.data, call);
  },
});
