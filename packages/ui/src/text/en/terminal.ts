import type { Terminal } from "@railyard/core/api";

export const terminal = {
  title: "Terminal",
  toggle: "Show or hide the terminal",
  name: ({ program, place }: Terminal) => `${program} · ${place}`,
  input: "Terminal input. F6 leaves it.",
  wayOut: "F6 leaves the terminal",
  new: "New terminal",
  inWorktree: "New terminal in the run’s worktree",
  inRepository: (name: string) => `New terminal in ${name}`,
  more: "More for terminals",
  readerOn: "Turn on screen reader support",
  readerOff: "Turn off screen reader support",
  close: (name: string) => `Close ${name}`,
  enlarge: "Enlarge the terminal",
  shrink: "Shrink the terminal",
  hide: "Hide the terminal",
  empty: "No terminal is open",
  openShell: "Open a shell",
  ended: ({ program, exitCode, isTakeover }: Terminal) =>
    `${program} has ended${exitCode ? `, with exit code ${exitCode}` : ""}.${isTakeover ? " The run stays yours until you hand it back." : ""}`,
  skipped: "earlier output is no longer kept",
  notSent: (why: string) => `What you typed may not have arrived. ${why}`,
};

export const takeover = {
  take: "Take over",
  taken: "Taken over",
  question: "Take this run over?",
  stops: "Its step is stopped, and the work so far is kept.",
  does: "The agent’s own program opens on its session, in the worktree. Where there is none, a shell opens. Nothing else acts on the run until you hand it back.",
  unobserved: "Railyard cannot see what the agent spends there. It is recorded as unknown, and no budget stops it.",
  held: "A person has taken this run over. Nothing else acts on it until it is handed back.",
  showSession: "Open the session",
  unseenCost: "Not observed",
  back: "Hand back",
  backQuestion: "Hand this run back?",
  backDoes: "Its terminals are closed, the files are saved, and whatever has changed goes through the checks.",
  note: "Note for the agent",
  noteHint: "Optional. What the agent should still do.",
  onlySave: "Only save the files, and leave the run stopped",
  handedBack: (files: number) =>
    files === 0
      ? "Handed back. No file was changed."
      : `Handed back, with ${files} changed ${files === 1 ? "file" : "files"}.`,
};
