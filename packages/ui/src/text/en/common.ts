import type { Cost, Decision, RunView, Spec } from "@railyard/core/api";

export const common = {
  cancel: "Cancel",
  close: "Close",
  dismiss: "Dismiss",
  save: "Save",
  saved: "Saved",
  add: "Add",
  remove: "Remove",
  edit: "Edit",
  copy: "Copy",
  copied: "Copied",
  more: "More actions",
  details: "Details",
  older: "Older",
  newest: "Newest",
  none: "None",
  allProjects: "All projects",
  inherited: (value: string | undefined) => (value ? `${value} (default)` : "Default"),
  image: (name: string) => (name ? `Image: ${name}` : "Image"),
  specNumber: (id: number) => `#${id}`,
};

export const states = {
  loading: "Loading",
  failed: "This could not be loaded",
  missing: "Not found",
  noSuchPage: "Nothing has this address.",
  retry: "Try again",
  unreachable: "The server does not answer. Check that Railyard is running.",
  reconnecting: "Reconnecting… What you see may be out of date.",
  crashed: "This page has stopped working",
  reload: "Reload",
};

export const time = {
  underASecond: "<1s",
  seconds: (seconds: number) => `${seconds}s`,
  minutes: (minutes: number, seconds: number) => `${minutes}m ${seconds}s`,
  hours: (hours: number, minutes: number) => `${hours}h ${minutes}m`,
  justNow: "just now",
  minutesAgo: (minutes: number) => `${minutes}m ago`,
  hoursAgo: (hours: number) => `${hours}h ago`,
  daysAgo: (days: number) => `${days}d ago`,
};

export const cost = {
  unknown: "unknown",
  explained: {
    none: "No model was called",
    reported: "As the provider reported it",
    estimated: "Estimated from tokens and the price list",
    lower_bound: "At least this much: some of the cost is unknown",
    unknown: "The cost is unknown: the provider reported none, and there is no price",
  } satisfies Record<Cost["kind"], string>,
  billing: { api: "API", subscription: "Subscription", free: "Free", unknown: "Billing unknown" },
};

export const status = {
  run: {
    queued: "Queued",
    running: "Running",
    waiting: "Waiting",
    succeeded: "Succeeded",
    failed: "Failed",
    cancelled: "Cancelled",
  } satisfies Record<RunView["status"], string>,
  waitsFor: {
    question: "Has a question",
    approval: "Needs approval",
    budget: "Budget reached",
    quota: "Waiting for quota",
    interrupted: "Interrupted",
    provider_off: "Provider is off",
  } as Partial<Record<string, string>>,
  decision: {
    building: "Building",
    on_review: "Ready for review",
    no_changes: "No changes",
    pr_draft: "Draft pull request",
    pr_ready: "Pull request ready",
    pr_closed: "Pull request closed",
    pr_failed: "Not pushed",
    implementation_failed: "Failed",
    completed: "Completed",
    merged: "Merged",
    discarded: "Discarded",
    superseded: "Superseded",
  } satisfies Record<Decision, string>,
  spec: {
    draft: "Draft",
    todo: "To do",
    in_progress: "In progress",
    on_review: "In review",
    done: "Done",
    cancelled: "Cancelled",
  } satisfies Record<Spec["status"], string>,
  priority: { critical: "Critical", high: "High", medium: "Medium", low: "Low" } satisfies Record<
    Spec["priority"],
    string
  >,
  verified: "Verified",
  unverified: "Unverified",
};
