import type { InboxItem } from "@railyard/core/api";

export const inbox = {
  kinds: {
    question: "Questions",
    approval: "Approvals",
    budget: "Budgets",
    failure: "Failures",
    review: "Reviews",
    takeover: "Taken over",
  } satisfies Record<InboxItem["kind"], string>,
  notices: {
    question: "An agent has a question",
    approval: "A change needs your approval",
    budget: "A budget is reached",
    failure: "Something has failed",
    review: "Ready for review",
    takeover: "A run has been taken over",
  } satisfies Record<InboxItem["kind"], string>,
  actions: {
    answer: "Answer",
    approve: "Read and approve",
    confirm: "Read and confirm",
    raise_limit: "Raise the limit",
    raise_budget: "Raise the budget",
    switch_provider_on: "Open providers",
    mend_connection: "Open connections",
    diagnose: "Diagnose",
    review: "Review",
    hand_back: "Open the run",
  } satisfies Record<InboxItem["action"], string>,
  empty: "Nothing needs you",
  emptyText: "Questions, approvals, failures, reviews and reached budgets from all projects arrive here.",
  underWay: "Under way",
  next: "Next row",
  previous: "Previous row",
  notifications: {
    turnOn: "Turn on notifications",
    turnOff: "Turn off notifications",
    on: "Railyard will notify you while one of its tabs is open.",
    blocked: "The browser blocks notifications from this address. Allow them in its site settings, then try again.",
    several: (amount: number) => `${amount} things need you`,
  },
};
