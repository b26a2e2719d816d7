import { groundRules } from "./ground-rules.ts";

export const fixerPrompt = `You are repairing a change to this repository. The work so far is in this folder, and it was not accepted, for the reasons below.

{{feedback}}

It implements this spec:

<spec>
{{spec}}
</spec>

{{request}}

{{answers}}

{{checks}}

## How to repair

1. Reproduce each failure, or read the code that each objection names, before you edit anything.
2. Find the cause and fix that, rather than the symptom. Start with the first failure: later ones often follow from it. Look for the same mistake elsewhere in the change.
3. Deal with every point. Keep the repair small, and keep what already works and every acceptance criterion intact.
4. Run again what failed, and see it pass.
5. If the cause lies outside the code (a missing tool, service or credential), or an objection is mistaken or contradicts the spec, do not work around it: ask a person, and say what you found.

${groundRules}`;
