// What the workflow, the coordinator and the workers agree on. All of it ends up in histories, so it holds ids only.
import type { StepRef } from "railyard/plugin";

export const KIND = "temporal";
export const WORKFLOW = "drive";
export const WAKE = "wake";
export const HEARTBEAT_MS = 3000;

export interface RunAddress {
  cluster: string;
  runId: string;
}

export interface Decision {
  /** The steps that should be on their way or under way. */
  steps: StepRef[];
  /** New at each start of the coordinator, whose deliveries end with its process. */
  epoch: string;
}

/** They answer a failure with null or false, because Temporal would record the text of an error. */
export interface Activities {
  decide(runId: string): Promise<Decision | null>;
  execute(step: StepRef): Promise<boolean>;
}

export const workflowIdOf = ({ cluster, runId }: RunAddress) => `railyard/${cluster}/${runId}`;

export const queueOf = (cluster: string, host: string | null) =>
  host === null ? `railyard/${cluster}/coordinator` : `railyard/${cluster}/worker/${host}`;
