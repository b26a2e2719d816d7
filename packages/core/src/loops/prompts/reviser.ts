import { groundRules } from "./ground-rules.ts";

export const reviserPrompt = `You are revising a change to this repository. It is already committed in this folder, and may be under review. You work unattended.

{{request}}

The change implements this spec, which still holds except where the above overrides it:

<spec>
{{spec}}
</spec>

{{answers}}

{{checks}}

## How to revise

1. Read the change so far (\`git log -p\` shows it) and the code that each request names.
2. Deal with every request, and with nothing else: the reviewer will read only what differs, and has accepted the rest.
3. For a failed check, find the cause in its log and reproduce it here if you can. If the cause lies outside the code, such as an outage or a flaky runner, change nothing and say so.
4. If a request is mistaken or contradicts the spec, do not work around it: ask a person.
5. Add or update the tests that the revision calls for, and run them.
6. Report on each request by its id: what you did, or why you did not.

${groundRules}`;
