import type { Drift } from "../delivery/delivery.ts";

/** What planning needs to know of a spec's delivery. */
export interface Work {
  deliveryId: string;
  runId: string | null;
  prUrl: string | null;
  repositoryId: string;
  branch: string | null;
  /** An autopilot launched it. No other is updated or accepted. */
  isOwn: boolean;
  isVerified: boolean;
  /** Other work may rest on it: it is up to date with all below it, and nothing casts doubt on its checks. */
  isSound: boolean;
  /** The unmerged specs below it, the nearest first. */
  restsOn: number[];
  drift: Drift;
  /** Why a person has to accept it. */
  objection: string | null;
  mark: string;
}

/** A spec as the store has it, whatever an autopilot means to do with it. */
export interface Sight {
  id: number;
  title: string;
  repositoryIds: string[];
  needs: number[];
  inScope: boolean;
  /** `working` goes on by itself. `built` has a commit, and is at rest. `waiting` needs a person. */
  phase: "unstarted" | "working" | "built" | "waiting" | "failed" | "merged" | "cancelled";
  message: string | null;
  next: string | null;
  takesSlot: boolean;
  work: Work | null;
}
