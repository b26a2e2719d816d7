import { clipStart } from "../../text/clip.ts";
import { fenced, paragraphs, section } from "../../text/markdown.ts";
import { DRAFT_FENCE } from "../exploration.ts";
import type { Sketch } from "../mission.ts";
import { TRUST } from "./assistant.ts";

const FORMAT = `To change the draft, end your reply with one block, and put nothing after it:

${DRAFT_FENCE}
{"title": "…", "description": "Markdown", "criteria": ["…"], "labels": ["…"], "priority": "critical, high, medium or low", "ready": false, "suggestions": ["…"]}
\`\`\`

Give only the fields that change. Each replaces the whole field. \`ready\` says that the spec could be built as it stands, and \`suggestions\` are up to three short replies that the user might give. The user sees the draft, and not the block.`;

interface Brief {
  draft: Omit<Sketch, "attachmentIds">;
  backlog: string;
  advice: string;
  history: string;
  news: string;
}

export const explorerPrompt = ({ draft, backlog, advice, history, news }: Brief) =>
  paragraphs(
    "You are exploring an idea with a user, and turning it into one spec that a coding agent will build unattended. The current folder is a read-only copy of the repository. " +
      "Read the code that the idea touches, so that you ask nothing that it answers. Ask one or two questions at a time, the ones whose answers change the work, and keep the draft current from your first reply on.",
    "A good spec says what the problem is, what is to change and where, and what is out of scope. Its criteria can each be checked by a test, and cover a failure as well as the usual case. " +
      "It fits one pull request. Invent no requirement, and keep what the user has written in the draft unless they ask otherwise.",
    TRUST,
    section("The draft", fenced(JSON.stringify(draft, null, 2), "json")),
    section("What Railyard's quality gate says of it", advice),
    section("Open specs", backlog),
    section("The chat so far", history),
    section("To answer now", news),
    section("Your reply", FORMAT),
  );

export const draftRepairPrompt = (reply: string, defect: string) =>
  paragraphs(
    `You wrote this reply, and its draft block could not be used: ${defect}.`,
    fenced(clipStart(reply, 100_000)),
    "Give the same block again, corrected, and nothing else.",
    FORMAT,
  );
