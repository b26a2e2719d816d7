import { saveSpec } from "../specs/backlog.ts";
import { CONTRACT_TITLE, takeSection } from "../specs/sections.ts";
import type { Spec } from "../specs/spec.ts";
import type { Assignment } from "./assignment.ts";
import { type Contract, contractSchema, withContract } from "./contract-layer.ts";
import { contractorPrompt } from "./prompts/contractor.ts";
import { basisOf, propose } from "./proposal.ts";
import { about } from "./replies.ts";

/** A layer that was written for a text that has changed meanwhile is only proposed. */
export const contractAssignment = (spec: Spec): Assignment<Contract> => ({
  ...about(spec),
  kind: "contract",
  role: "contract-writer",
  request: "",
  prompt: contractorPrompt({ ...spec, description: takeSection(spec.description, CONTRACT_TITLE).rest }),
  schema: contractSchema,
  use(tx, project, contract, now) {
    const current = tx.specs.get(project.id, spec.id) ?? spec;
    const description = withContract(current.description, contract);
    if (basisOf(current) !== basisOf(spec)) return { specId: spec.id, proposal: propose(current, { description }, "") };
    saveSpec(tx, { ...current, description }, now);
    return { specId: spec.id };
  },
});
