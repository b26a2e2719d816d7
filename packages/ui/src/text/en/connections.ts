import { plural } from "./plural.ts";

export const connections = {
  intro: "Trackers, webhooks and telemetry. What cannot be sent waits in an outbox, also across restarts.",
  empty: "Nothing is connected",
  add: "Add a connection",
  kind: "Service",
  submit: "Connect",
  secretKept: "It is stored encrypted. Leave this empty to keep it.",
  on: "On",
  paused: "Paused",
  pending: (count: number) => `${count} to send`,
  parked: (count: number) => `${plural(count, "message")} set aside`,
  test: "Test",

  edit: "Settings",
  settingsOf: (name: string) => `Settings of ${name}`,
  pause: "Pause",
  resume: "Resume",
  retry: "Send now",
  drop: "Drop",
  dropTitle: (count: number) => `Drop ${plural(count, "message")}?`,
  dropDoes: "What was set aside is deleted, and is not tried again. A tracker drops only comments.",
  log: "Log",
  logOf: (name: string) => `Log of ${name}`,
  nothingSent: "It has had nothing to send.",
  states: { pending: "To send", sent: "Sent", parked: "Set aside" },
  removeTitle: (name: string) => `Remove ${name}?`,
  removeDoes: "Its secrets and its log are deleted, with whatever it has not sent. Your specs stay as they are.",
};

export const bugReport = {
  title: "Bug report",
  hint: "An archive of versions, settings and logs, without secrets. Nothing is uploaded.",
  make: "Make a bug report",
  readFirst:
    "Secrets, email addresses and your home folder are masked. Logs may still quote your code, so read it before you share it.",
  empty: "This file is empty.",
  save: "Save the archive",
};
