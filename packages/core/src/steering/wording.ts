import type { Answer } from "../runs/turn.ts";
import { clipStart } from "../text/clip.ts";
import { fenced, paragraphs, section } from "../text/markdown.ts";
import type { Message } from "./message.ts";

const MAX_QUOTED_REPLY_CHARACTERS = 20_000;

const HEED = {
  write: "Do as they say, where that is not done yet.",
  read: "Plan or judge the work by them too: what they ask for belongs to the task.",
};

/** What ends every prompt of a run that has been sent messages. */
export const messagesSection = (messages: readonly Message[], access: keyof typeof HEED) =>
  messages.length === 0
    ? ""
    : section(
        "Messages from the spec's author",
        paragraphs(
          `These were sent while the work was under way, oldest first, and they amend the spec. ${HEED[access]} Reply in the form that is asked for above.`,
          ...messages.map(({ text, read }) =>
            paragraphs(read ? `First read in the step "${read.stepId}":` : "New:", fenced(text)),
          ),
        ),
      );

/** For an agent that had ended its turn before a message reached it. */
export const furtherTurnSection = ({ text, reply, sessionId }: Answer) =>
  section(
    "A further turn",
    paragraphs(
      "You have already taken a turn at this task, and a message has come since. Do not start again: deal with the message, and then give your whole reply anew, since it replaces the last one.",
      sessionId === null &&
        `The folder is as you left it. Your last reply was:\n\n${fenced(clipStart(reply === undefined ? text : JSON.stringify(reply), MAX_QUOTED_REPLY_CHARACTERS))}`,
    ),
  );

export const liveWords = ({ text }: Message) =>
  paragraphs(
    "A message from the spec's author, which amends the spec. Go on with your task accordingly, and end with your whole reply, in the form that was asked for.",
    fenced(text),
  );
