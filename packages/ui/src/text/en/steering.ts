export const steering = {
  title: "Your messages",
  label: "Message to the agent",
  hints: {
    live: "The agent gets it in mid-turn.",
    afterTurn: "The agent gets it when its turn has ended, in a further turn.",
    nextAgent: "No agent is at work now. The next one gets it, if the run needs another.",
  },
  send: "Send",
  states: { sent: "Sent", read: "Read", unread: "Never read" },
  readIn: (step: string) => `Read in ${step}`,
  finish: "Finish step",
  finishTitle: (step: string) => `Finish “${step}” now?`,
  finishDoes: "The agent is stopped. Its work is kept as it stands, and the run goes on to its next step.",
};
