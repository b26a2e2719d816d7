import { paragraphs } from "../../text/markdown.ts";
import { developerPrompt } from "./developer.ts";
import { fixerPrompt } from "./fixer.ts";
import { groundRules } from "./ground-rules.ts";
import { resolverPrompt } from "./resolver.ts";
import { reviserPrompt } from "./reviser.ts";

const SPEC = "<spec>\n{{spec}}\n</spec>\n\n{{request}}\n\n{{answers}}";

const writing = (...parts: string[]) => paragraphs(...parts, groundRules);
const reading = (...parts: string[]) => paragraphs(...parts, "Change no file.");

const mending = (what: string, caution: string) =>
  writing(
    `Find out from its scripts and docs how this repository runs its ${what}, and do so. Mend the cause of each failure, then run it again until it passes. ${caution}`,
    "{{feedback}}",
  );

const VERDICT =
  "Make your last line `{{const:VERIFICATION_PASS}}` only if you found nothing wrong, else `{{const:VERIFICATION_FAIL}}`.";

const verifying = (against: string) =>
  reading(
    `Compare the change with ${against}, point by point, and name the code and the test that meet each.`,
    SPEC,
    "{{diff}}",
    VERDICT,
  );

/** What `{{cmd:NAME}}` stands for. They are plain prompts, so they work with every provider. */
export const commands: ReadonlyMap<string, { summary: string; prompt: string }> = new Map(
  Object.entries({
    implement: ["Build the spec, following the plan if there is one", developerPrompt],
    batch: ["The same as implement: each spec of a batch has a run of its own", developerPrompt],
    freestyle: [
      "Build the spec in any way that suits it",
      writing("Make this repository do what the spec asks, with tests.", SPEC, "{{feedback}}", "{{checks}}"),
    ],
    loop: [
      "Do the next piece of the spec",
      writing("Go on with this spec.", SPEC, "{{history}}", "{{const:ONE_PER_PASS}} {{const:REMAINING_RULE}}"),
    ],
    fix: ["Repair what was sent back", fixerPrompt],
    revise: ["Make the changes that were asked for", reviserPrompt],
    "resolve-merge": ["Resolve conflicts", resolverPrompt],
    verify: ["Give an opinion on whether the spec is met", verifying("the spec")],
    "revision-verify": ["Give an opinion on whether a revision's requests are met", verifying("each request")],
    review: [
      "List the faults in the change",
      reading(
        "Read the change and the code around it. List what would hurt after merging, worst first, each with its file and line.",
        "{{diff}}",
      ),
    ],
    audit: [
      "Look for security faults",
      reading(
        "Audit this repository for injection, missing authorisation, secrets in files and unsafe dependencies. Report each finding with its file and line, how it could be used, and its remedy.",
      ),
    ],
    "opsx:ff": [
      "Write the OpenSpec change",
      writing(
        "Write an OpenSpec change for this spec in openspec/changes/{{run.changeId}}: proposal.md, design.md, tasks.md, and a delta under specs/ for each capability that changes. Follow the repository's earlier changes. Write no code.",
        SPEC,
      ),
    ],
    "opsx:apply": [
      "Carry out the OpenSpec change",
      writing(
        "Do each task in openspec/changes/{{run.changeId}}/tasks.md, so that every scenario of its deltas holds and is tested.",
        SPEC,
        "{{feedback}}",
        "{{checks}}",
      ),
    ],
    "opsx:verify": [
      "Give an opinion on whether the OpenSpec change is carried out",
      verifying("the tasks and scenarios in openspec/changes/{{run.changeId}}"),
    ],
    test: ["Make the tests pass", mending("tests", "Change a test only if it is the test that is wrong, and say so.")],
    lint: ["Make the linter pass", mending("linter", "Switch no rule off.")],
    typecheck: ["Make the type checker pass", mending("type checker", "Add no cast and no suppression.")],
    build: ["Make the build pass", mending("build", "Leave its output out of the change.")],
    format: ["Run the formatter", mending("formatter", "Change nothing but the layout.")],
    coverage: [
      "Test what no test reaches",
      writing(
        "Measure this repository's test coverage. Add tests for the behaviour that matters most and that none reaches. Each must fail if that behaviour breaks.",
      ),
    ],
    "docs-sync": [
      "Bring the docs up to date",
      writing("Correct whatever the docs, examples and comments say that the code does not do.", "{{diff}}"),
    ],
    "ci-status": [
      "Look for what would fail in CI",
      reading(
        "Read this repository's CI configuration. Run what of it can run here, and report what passes, what fails and what you could not run.",
      ),
    ],
    commit: [
      "Tidy the change for the commit that Railyard makes",
      writing("Take debugging lines, scratch files and unrelated edits out of the change.", "{{diff}}"),
    ],
    push: [
      "Look the change over before a person has it pushed",
      reading(
        "Report anything in the change that must not be published: secrets, private data or paths of this machine.",
        "{{diff}}",
      ),
    ],
    pr: [
      "Write the account for the pull request",
      reading(
        "Describe the change for its pull request: what it does, why, and what a reviewer should read first. Your reply is quoted there.",
        SPEC,
        "{{diff}}",
      ),
    ],
  } satisfies Record<string, [string, string]>).map(([name, [summary, prompt]]) => [name, { summary, prompt }]),
);
