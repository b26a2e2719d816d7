// Backlogs in the layouts that the tools save, with made-up contents.

export const JIRA = [
  "Summary,Issue key,Issue id,Issue Type,Status,Priority,Resolution,Assignee,Created,Updated,Labels,Labels,Description,Inward issue link (Blocks),Inward issue link (Blocks),Outward issue link (Blocks),Custom field (Story Points),Comment,Comment,Parent,Status Category",
  "Checkout,PAY-1,10001,Epic,To Do,High,,,03/Mar/26 9:12 AM,04/Mar/26 12:05 PM,,,,,,,,,,,To Do",
  `Pay with a saved card,PAY-2,10002,Story,In Progress,Highest,,Sam Lee,03/Mar/26 12:20 AM,04/Mar/26 2:05 PM,cards,web,"h2. Why`,
  "Typing a card is *slow*. See {{pay(*a*)}} and [the guide|https://example.test/a_b].",
  "{code:js}",
  "# stays *so*",
  "{code}",
  "h2. Acceptance criteria",
  "# The last four digits show",
  `# An expired card is ""greyed"" out",,,PAY-3,5,04/Mar/26 1:00 PM;ana;Agreed,04/Mar/26 2:00 PM;sam;Started,10001,In Progress`,
  "Remove a saved card,PAY-3,10003,Story,Awaiting legal,P2,,,05/Mar/26 9:00 AM,05/Mar/26 9:00 AM,cards,,,PAY-4,OPS-9,,3,,,10001,To Do",
  "'=SUM totals are wrong,PAY-4,10004,Bug,Shipped to prod,Low,Done,,05/Mar/26 9:00 AM,05/Mar/26 9:00 AM,,,,,,,,,,,Done",
  "Pay by cheque,PAY-5,10005,Story,Done,Lowest,Won't Do,,05/Mar/26 9:00 AM,05/Mar/26 9:00 AM,,,,,,,,,,,Done",
  ",PAY-6,10006,Bug,To Do,Medium,,,,,,,,,,,,,,,",
].join("\r\n");

export const LINEAR = [
  "ID,Team,Title,Description,Status,Estimate,Priority,Project,Labels,Cycle Number,Created,Updated,Started,Completed,Canceled,Archived,Parent issue,Related to,Blocked by",
  `ENG-1,Core,Ledger,"'- one\n- two",Landed,3,Urgent,Books,"Bug, Needs design",7,2026-03-04T08:11:00.000Z,2026-03-04T08:11:00.000Z,,2026-03-09T09:00:00.000Z,,,,,`,
  `ENG-2,Core,Report,,Triage,,No priority,,,,Wed Mar 04 2026 10:00:00 GMT+0100 (GMT+01:00),,,,,,,,"ENG-1, ENG-7"`,
].join("\n");

const ticket = (id, title, more = {}) => ({
  id,
  title,
  description: "",
  status: "todo",
  priority: "medium",
  labels: [],
  assignee: null,
  prerequisites: [],
  metadata: {},
  created_at: `2026-01-0${id}T10:00:00.000Z`,
  updated_at: "2026-02-01T10:00:00.000Z",
  ...more,
});

const addendum = { id: "a", version: 1, kind: "constraint", title: "No cookies", body: "None.", status: "in_flight" };

export const specrails = (changes = {}) =>
  JSON.stringify({
    schema_version: "1.5",
    revision: 9,
    next_id: 10,
    tickets: {
      1: ticket(1, "Sign in", {
        description:
          "Why.\n\n## acceptance criteria\n\n1. It works\n2. It ends\n\n---\n\n## Contract Layer\n\n### Names\n\n- `user`",
        status: "on_review",
        priority: "critical",
        labels: ["M1"],
        prerequisites: [3],
        nonGoals: ["Passkeys"],
        metadata: { area: "auth" },
        later_field: 7,
        addenda: [addendum, { kind: "wish" }],
        attachments: [
          { filename: "flow.txt", storedName: "f1.txt" },
          { filename: "keys.txt", storedName: "../../secret.txt" },
        ],
      }),
      3: ticket(3, "Sessions", { status: "draft", priority: null, prerequisites: [1, 8] }),
      4: ticket(4, "Profile", { status: "done", is_epic: true }),
      5: ticket(5, "Avatar", { parent_epic_id: 4, execution_order: 2, prerequisites: [1] }),
      6: ticket(6, "Name", { parent_epic_id: 4, execution_order: 1, status: "done" }),
      7: "oops",
    },
    ...changes,
  });

/** For `importSpecs`. */
export const sent = (files) =>
  Object.entries(files).map(([path, content]) => ({ path, content: Buffer.from(content).toString("base64") }));
