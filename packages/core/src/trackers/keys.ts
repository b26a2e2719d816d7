import type { Named } from "../delivery/names.ts";
import type { Reader } from "../storage/store.ts";

/** A spec that has had an issue keeps its key, also while no tracker is connected. */
export const withKeys = (reader: Reader, projectId: string, specs: readonly Named[]): Named[] =>
  specs.map((spec) => ({
    ...spec,
    key: reader.links.ofSpec(projectId, spec.id).findLast(({ issue, isGone }) => issue && !isGone)?.issue?.ref,
  }));
