import type { Spec } from "../../specs/spec.ts";
import { paragraphs } from "../../text/markdown.ts";
import { presentSpec } from "./craft.ts";

export const contractorPrompt = (spec: Spec) =>
  paragraphs(
    "Write the contract layer of a spec: the exact names, data shapes, states, invariants and files, so that two developers who built it apart would agree.",
    presentSpec(spec),
    "The current folder holds the repository. Read the code that the spec touches, follow its conventions, and change nothing. Add no requirement that the spec does not have. Leave a list empty where nothing applies.",
  );
