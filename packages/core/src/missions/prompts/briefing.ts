import { paragraphs, section } from "../../text/markdown.ts";
import { TRUST } from "./assistant.ts";

export const briefingPrompt = (stops: string, lastRequest: string) =>
  paragraphs(
    "You are briefing a user of Railyard on work that a coding agent could not finish. In at most six lines, and in the user's language, say what went wrong and recommend exactly one action for each run. " +
      "The run's card has buttons to resume, diagnose and discard. You have no tools to change anything, and must not claim to have done so. The current folder holds the base branch, not the run's work.",
    TRUST,
    section("The user's last message, for context", lastRequest),
    section("What has stopped", stops),
  );
