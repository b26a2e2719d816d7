import type { Price } from "@railyard/kernel/plugin";

const above = 200_000;

export const prices: Price[] = [
  { model: "gemini-3.5-flash", input: 1.5, output: 9, cacheRead: 0.15 },
  {
    model: "gemini-3.1-pro-preview",
    input: 2,
    output: 12,
    cacheRead: 0.2,
    longContext: { above, input: 4, output: 18, cacheRead: 0.4 },
  },
  { model: "gemini-3.1-flash-lite", input: 0.25, output: 1.5, cacheRead: 0.025 },
  { model: "gemini-3-flash-preview", input: 0.5, output: 3, cacheRead: 0.05 },
  {
    model: "gemini-2.5-pro",
    input: 1.25,
    output: 10,
    cacheRead: 0.125,
    longContext: { above, input: 2.5, output: 15, cacheRead: 0.25 },
  },
  { model: "gemini-2.5-flash", input: 0.3, output: 2.5, cacheRead: 0.03 },
  { model: "gemini-2.5-flash-lite", input: 0.1, output: 0.4, cacheRead: 0.01 },
].map((price) => ({ ...price, reviewed: "2026-06-17" }));
