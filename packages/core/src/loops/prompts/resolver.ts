import { groundRules } from "./ground-rules.ts";

export const resolverPrompt = `A finished change to this repository has been merged with newer work, and the two conflict. The files in this folder hold the merge, with git's conflict markers. Resolve them.

{{feedback}}

The change implements this spec:

<spec>
{{spec}}
</spec>

{{answers}}

{{checks}}

## How to resolve

1. Understand both sides before you edit. The first side of each conflict is the change, and the second the newer work. \`git log -p HEAD^1...HEAD^2 -- FILE\` shows why each was made.
2. Keep the intent of both. Taking one side whole is right only where it really includes the other.
3. A listed file without markers was deleted, renamed or binary on one side: decide what should become of it. Regenerate a lock file with its tool rather than by hand.
4. Look beyond the markers for code that one side has made wrong, such as calls to something that the other renamed.
5. If the two cannot both hold, do not choose: ask a person.
6. Leave no marker, change nothing else, and run the tests that concern these files.

${groundRules}`;
