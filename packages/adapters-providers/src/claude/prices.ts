import type { Price } from "@railyard/kernel/plugin";

const priced = (models: string[], rates: Omit<Price, "model">) => models.map((model): Price => ({ model, ...rates }));

const opus = { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5, reviewed: "2026-09-24" };
const reviewed = "2026-07-02";

/** Clouds put a region before an id, and a date may follow it after "-" or "@". */
const OLDER_OPUS = ["claude-opus-4", "claude-opus-5"].concat(
  ["4", "4-*", "4@*", "4[*", "5", "5-20*", "5-v*", "5@*", "5[*"].map((ending) => `*claude-opus-${ending}`),
);

/** The first pattern that matches counts, so the older Opus models come before their family. */
export const prices = [
  ...priced(["opus", "claude-opus-5-5"], opus),
  ...priced(OLDER_OPUS, { input: 5, output: 25, cacheRead: 0.5, cacheWrite: 6.25, reviewed }),
  ...priced(["*opus*"], opus),
  ...priced(["sonnet", "*sonnet*"], { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75, reviewed }),
  ...priced(["haiku", "*haiku*"], { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25, reviewed }),
  ...priced(["fable", "*fable*"], { input: 10, output: 50, cacheRead: 1, cacheWrite: 12.5, reviewed }),
];
