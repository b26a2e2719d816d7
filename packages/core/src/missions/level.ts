import type { Tier } from "../operations/operation.ts";

/** Each has all that those before it have. */
export const levels = ["observe", "edit", "operate", "autonomous"] as const;
export type Level = (typeof levels)[number];

const ADDS: Record<Level, Tier> = { observe: "read", edit: "write", operate: "spend", autonomous: "destructive" };

export const tiersAt = (level: Level) => levels.slice(0, levels.indexOf(level) + 1).map((one) => ADDS[one]);

/** Undefined for `admin`. */
export const levelWith = (tier: Tier) => levels.find((level) => ADDS[level] === tier);
