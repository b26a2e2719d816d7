import { formatCost } from "../pricing/cost.ts";
import type { Warning } from "../runs/problem.ts";
import { clip, count } from "../text/clip.ts";
import { cell, code, inHtml, quoted } from "../text/inert.ts";
import { bullets, fenced, paragraphs } from "../text/markdown.ts";
import { describeExit, describeTests } from "../verification/command.ts";
import { examinationNotes, findingCodes, outsideCodes } from "../verification/examination.ts";
import { tierLines } from "../verification/strong-repair.ts";
import type { Packet } from "./packet-schema.ts";

const [OPEN, CLOSE] = ["<!-- railyard:proof -->", "<!-- /railyard:proof -->"];
/** GitHub takes 65,536 characters. */
const BUDGET = { account: 30_000, proof: 15_000, receipt: 5000, template: 15_000 };
const FOLD_AFTER = 800;
const MAX_FINDING = 1200;

const folded = (text: string, limit: number) =>
  text.length <= FOLD_AFTER
    ? quoted(text)
    : `<details><summary>${inHtml(clip(text, 100))}</summary>\n\n${quoted(clip(text, limit))}\n\n</details>`;

const tableOf = (header: string[], rows: string[][]) =>
  rows.length === 0 ? "" : [header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");

function account({ specs, loop, delivery, proof: tiers }: Packet) {
  const { summary } = tiers["ai-reported"];
  if (specs.length === 0)
    return paragraphs(
      `Railyard's ${code(loop)} loop ran on ${code(delivery.baseBranch)}, without a spec.`,
      summary && `**What was done**, as the agent reports it\n\n${folded(summary, BUDGET.account)}`,
    );
  const delivered = specs.filter((spec) => spec.delivered);
  const limit = Math.floor(BUDGET.account / 3 / Math.max(1, delivered.length));
  return paragraphs(
    `Railyard's ${code(loop)} loop implemented ${count(delivered.length, "spec")} on ${code(delivery.baseBranch)}.`,
    ...delivered.flatMap(({ id, title, description, plan, report, testFiles }) => [
      `### Spec ${id}: ${cell(title)}`,
      "**Problem**",
      folded(description || title, limit),
      report
        ? "**Solution**, as the agent reports it"
        : plan
          ? "**Solution**, as planned"
          : "**Solution:** the agent gave no account.",
      (report ?? plan) && folded(report ?? plan ?? "", limit),
      `**Tests:** ${testFiles.slice(0, 20).map(code).join(", ") || "no test file changed"}`,
    ]),
  );
}

/** Other warnings of a run can name paths on this machine, so only their codes travel. */
const travels = ({ code: name }: Warning, isCaution: boolean) =>
  findingCodes.includes(name) || (isCaution && !outsideCodes.includes(name));

function receiptBlock({ commit, receipt }: Packet["proof"]["app-verified"]) {
  const json = JSON.stringify(receipt);
  if (!receipt) return "";
  const again = `To run the same checks in your own clone: ${code(`railyard verify ${commit}`)}.`;
  return json.length > BUDGET.receipt
    ? again
    : `<details><summary>Receipt</summary>\n\n${again}\n\n${fenced(json, "json")}\n\n</details>`;
}

/** Where the rest of work in several repositories is. */
function links({ deliveryId, parts }: Packet["delivery"]) {
  const others = parts.filter((part) => part.deliveryId !== deliveryId);
  const lines = others.map(({ repositoryName, prUrl, commit }) =>
    commit === null
      ? `${code(repositoryName)}: unchanged`
      : `${code(repositoryName)}: ${prUrl ?? "no pull request"}, at ${code(commit.slice(0, 12))}`,
  );
  return (
    lines.length > 0 &&
    paragraphs("This is one part of a change to several repositories. It goes together with:", bullets(lines))
  );
}

function proof({ delivery, proof: tiers, specs, requests, cautions, warnings, cost }: Packet) {
  const { commit, tree, checks, examination, files, linesAdded, linesRemoved } = tiers["app-verified"];
  const spelled = [...cautions.filter((one) => travels(one, true)), ...warnings.filter((one) => travels(one, false))];
  const coded = [...cautions, ...warnings].filter((one) => !spelled.includes(one));
  const notes = examination ? examinationNotes(examination) : [];
  const score = tiers["reviewer-score"]?.score;
  const criteria = [...specs.filter((spec) => spec.delivered).flatMap((spec) => spec.criteria), ...requests];
  const text = paragraphs(
    "### Proof",
    links(delivery),
    tree
      ? `Railyard ran these checks on the tree of ${commit} (${code(tree.slice(0, 12))}):`
      : `**${commit} is not verified.**`,
    tableOf(
      ["Check", "Result", "Tests", "Time"],
      checks
        .slice(0, 20)
        .map((check) => [
          code(check.run),
          describeExit(check),
          describeTests(check.tests),
          `${(check.durationMs / 1000).toFixed(1)} s`,
        ]),
    ),
    bullets([
      ...spelled.map(
        ({ code: name, message }) =>
          `⚠️ ${cell(message, MAX_FINDING)}${findingCodes.includes(name) ? ` (${code(name)})` : ""}`,
      ),
      ...notes
        .filter((note) => !spelled.some(({ message }) => message === note))
        .map((note) => cell(note, MAX_FINDING)),
    ]),
    coded.length > 0 && `Also noted: ${[...new Set(coded.map((warning) => code(warning.code)))].join(", ")}.`,
    `${count(files.length, "file")} changed, +${linesAdded} −${linesRemoved}. Cost: ${formatCost(cost)}.`,
    ...tierLines({ proof: tiers }).map((line) => cell(line, MAX_FINDING)),
    score === undefined
      ? "No model reviewed it."
      : `A model reviewed it and scored it ${score} of 100. That is an opinion, not proof.`,
    tableOf(
      ["Criterion", "Reviewer", "Evidence"],
      criteria.map(({ text: asked, status, evidence }) => [cell(asked), status, cell(evidence ?? "")]),
    ),
  );
  return `${OPEN}\n${paragraphs(clip(text, BUDGET.proof), receiptBlock(tiers["app-verified"]))}\n${CLOSE}`;
}

/** Puts text below the template's first heading that matches, and its hints. Undefined if it has none. */
function below(template: string, heading: RegExp, text: string) {
  const match = new RegExp(`^#{1,4} .*(?:${heading.source}).*\\n?(?:\\s*<!--[\\s\\S]*?-->)*`, "im").exec(template);
  if (!match) return undefined;
  const end = match.index + match[0].length;
  return { end, text: `\n\n${text}\n\n` };
}

/** The repository's template keeps all that it has. None of its boxes is ticked: that is for a person. */
export function pullRequestBody(packet: Packet, template: string | null) {
  const form = clip((template ?? "").replace(/\r\n?/g, "\n").trim(), BUDGET.template);
  const [story, evidence] = [account(packet), proof(packet)];
  const forStory = below(form, /summary|description|what|changes|overview/, story);
  const forEvidence = below(form, /test|verif/, evidence);
  const filled = [forEvidence, forStory]
    .flatMap((insertion) => insertion ?? [])
    .toSorted((a, b) => b.end - a.end)
    .reduce(
      (text, { end, text: inserted }) => text.slice(0, end).trimEnd() + inserted + text.slice(end).trimStart(),
      form,
    );
  return `${paragraphs(!forStory && story, filled.trim(), !forEvidence && evidence)}\n`;
}

/** A body that has no proof of ours is someone else's, and stays as it is. */
export function withFreshProof(body: string, packet: Packet) {
  // Only on lines of their own, where quoted text can never be.
  return body.replace(new RegExp(`^${OPEN}\\r?$[\\s\\S]*?^${CLOSE}`, "m"), () => proof(packet));
}
