import type { Price } from "@railyard/kernel/plugin";

export const prices: Price[] = [
  { model: "gpt-5.6-sol", input: 5, output: 30, cacheRead: 0.5, cacheWrite: 6.25, reviewed: "2026-07-17" },
  { model: "gpt-5.6-terra", input: 2.5, output: 15, cacheRead: 0.25, cacheWrite: 3.125, reviewed: "2026-07-17" },
  { model: "gpt-5.6-luna", input: 1, output: 6, cacheRead: 0.1, cacheWrite: 1.25, reviewed: "2026-07-17" },
  { model: "gpt-5.5", input: 1.25, output: 10, cacheRead: 0.125, reviewed: "2026-05-17" },
  { model: "gpt-5.4", input: 2.5, output: 10, cacheRead: 0.25, reviewed: "2026-05-17" },
  { model: "gpt-5.4-mini", input: 0.25, output: 2, cacheRead: 0.025, reviewed: "2026-05-17" },
  { model: "gpt-5.3-codex", input: 1.5, output: 6, cacheRead: 0.15, reviewed: "2026-05-17" },
];
