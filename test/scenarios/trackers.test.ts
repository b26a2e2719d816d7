import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { sent } from "../support/backlogs.ts";
import { desk } from "../support/deliveries.ts";
import { githubIssuesStandIn } from "../support/github-issues-stand-in.ts";
import { jiraStandIn } from "../support/jira-stand-in.ts";

const cloud = (now) => jiraStandIn({ cloud: true, now });
const dataCenter = (now) => jiraStandIn({ cloud: false, now });
const github = (now) => githubIssuesStandIn({ now });

async function tracking(standIn, options) {
  const d = await desk(options);
  const service = await standIn(d.now);
  const call = (operation, input) => d.railyard[operation]({ projectId: d.projectId, ...input });
  let connectionId;
  const onConnection = (operation, input) => d.railyard[operation]({ connectionId, ...input });
  return {
    d,
    service,
    call,
    onConnection,
    async connect(more) {
      ({ connectionId } = await call("addConnection", {
        kind: service.kind,
        config: { ...service.config(), ...more },
      }));
      await d.pass(0);
    },
    spec: (specId) => call("getSpec", { specId }),
    link: (specId) => call("getSpecIssue", { specId }),
    titles: async () => (await call("listSpecs")).specs.map(({ title }) => title),
    tracker: async () => (await call("getTracker")).tracker,
    async edit(specId, changes) {
      await call("updateSpec", { specId, ...changes });
      await d.pass(0);
    },
    /** The next write that matches is carried out, and its answer is lost. */
    loseAnswer(pattern) {
      const isMatch = ({ method, path }) => pattern.test(`${method} ${path}`);
      const before = service.writes.filter(isMatch).length;
      service.trouble = (request) =>
        isMatch(request) && service.writes.filter(isMatch).length === before ? "lost" : undefined;
    },
  };
}

const works = { agent: "echo hello > hello.txt" };

describe.each([
  ["Jira Cloud", cloud],
  ["Jira Data Center", dataCenter],
  ["GitHub Issues", github],
])("%s", (_name, standIn) => {
  it("takes an issue to a merge, and loses and repeats nothing through an outage, a restart, a limit and a refused login", async () => {
    const { d, service, call, onConnection, connect, spec, link, titles, tracker, edit, loseAnswer } = await tracking(
      standIn,
      { forge: true },
    );
    await call("createSpec", { title: "Only here" });
    for (const title of ["Add a greeting", "Second", "Third"]) service.add({ title, body: "Say hello." });
    service.add({ title: "Long done", status: "done" });
    service.addOther();
    await d.pass(1);
    await expect(connect({ token: "wrong" })).rejects.toThrow("refused the login");
    await connect();
    await edit(1, { description: "Still only here." });
    expect(await titles()).toEqual(["Only here", "Add a greeting", "Second", "Third"]);
    expect(service.writes).toEqual([]);

    // The answers to a creation and to a comment are lost.
    loseAnswer(/^POST .*\/issues?$/);
    const description = "Use **bold** and `a_b`.\n\n* one\n* two";
    await call("createSpec", {
      title: "Written here",
      description,
      criteria: [{ text: "It works" }],
      labels: ["ui"],
      priority: "high",
    });
    await d.pass(0);
    await d.pass(60);
    expect(service.issues).toHaveLength(6);
    expect(service.seen(6)).toMatchObject({
      title: "Written here",
      labels: ["ui"],
      body: expect.stringContaining("It works"),
    });
    expect(await spec(5)).toMatchObject({ description, priority: "high" });
    for (const words of ["One", "Two"]) service.comment(1, words);
    loseAnswer(/^POST .*\/comments?$/);
    await d.run({ specs: [2], agent: "exit 1" });
    await d.pass(0);
    await d.pass(10);
    expect(service.seen(1)).toMatchObject({
      status: "todo",
      comments: ["One", "Two", expect.stringContaining("run failed")],
    });

    service.trouble = () => "down";
    const run = await d.run({ specs: [2], ...works });
    expect(run).toMatchObject({ status: "succeeded", branch: `feat/${service.ref(1)}-add-a-greeting-2` });
    await d.decide(run, "create-pr");
    await edit(3, { title: "Second, renamed here", labels: ["ours"] });
    service.edit(2, { body: "Reworded there.", labels: ["theirs"] });
    service.add({ title: "Filed in the outage" });
    await d.pass(60);
    expect(await link(2)).toMatchObject({ state: "pending", notes: [expect.stringContaining("could not be reached")] });
    await d.restart();

    service.trouble = () => service.limited(900);
    await d.pass(600);
    const asked = service.requests.length;
    service.trouble = () => undefined;
    service.token = "a-second-made-up-token";
    await d.pass(890);
    await expect(call("syncTracker")).rejects.toThrow("limiting requests");
    expect(service.requests).toHaveLength(asked);
    await d.pass(10);
    expect(await tracker()).toMatchObject({ paused: true, problem: expect.stringContaining("refused the login") });
    await onConnection("updateConnection", { changes: { token: service.token } });
    await d.pass(0);

    const { pullRequest } = await d.get(run);
    expect(service.seen(1).status).toBe("on_review");
    expect(service.seen(1).comments.slice(3)).toEqual([expect.stringContaining(pullRequest.url)]);
    const second = { title: "Second, renamed here", labels: expect.arrayContaining(["ours", "theirs"]) };
    expect(service.seen(2)).toMatchObject({ ...second, body: "Reworded there." });
    expect(await spec(3)).toMatchObject({ ...second, description: "Reworded there." });
    expect((await titles()).slice(4)).toEqual(["Written here", "Filed in the outage"]);
    const writes = service.writes.filter(({ path }) => !path.endsWith("/transitions") && !path.includes("/labels"));
    expect(writes.map(({ method }) => method.replace("PATCH", "PUT")).toSorted()).toEqual([
      "POST",
      "POST",
      "POST",
      "PUT",
    ]);

    await d.decide(run, "publish");
    d.hub.merge(d.hub.prs[0]);
    await d.decide(run, "poll-merge");
    await d.pass(0);
    expect([await d.specStatus(2), service.seen(1).status]).toEqual(["done", "done"]);

    // Nothing echoes, and connecting again adds nothing on either side.
    const [specs, written] = [await call("listSpecs"), service.writes.length];
    await d.pass(60);
    await onConnection("removeConnection");
    expect(await link(2)).toMatchObject({ state: "disconnected" });
    await connect();
    expect(await call("syncTracker")).toMatchObject({
      added: 0,
      changed: 0,
      tracker: { specs: 5, pending: 0, parked: 0, problem: null },
    });
    expect([await call("listSpecs"), service.writes.length]).toEqual([specs, written]);

    const { home } = await d.railyard.getServer();
    const stored = readdirSync(home).flatMap((name) =>
      name.startsWith("railyard.db") ? readFileSync(join(home, name), "latin1") : [],
    );
    expect(stored.join()).toContain("Filed in the outage");
    expect(stored.join() + JSON.stringify([await d.railyard.listConnections(), await tracker()])).not.toContain(
      "made-up",
    );
  });
});

it("changes no spec behind a person's back: work under way, a conflict, a closed issue and a deleted one", async () => {
  const { d, service, call, connect, spec, link, edit, loseAnswer } = await tracking(cloud);
  const offers = async (specId) => (await call("listWritings", { specId })).writings;
  for (const title of ["Add a greeting", "Second", "Third"]) service.add({ title, body: "Say hello." });
  await connect();

  const run = await d.run({ specs: [1], ...works });
  await d.pass(0);
  service.edit(1, { body: "Say goodbye.", status: "done" });
  service.edit(2, { status: "done", key: "MOVED-9" });
  await d.pass(60);
  expect(await spec(1)).toMatchObject({ description: "Say hello.", status: "on_review" });
  expect(await link(1)).toMatchObject({
    state: "differs",
    notes: [expect.stringContaining("has not been merged"), expect.stringContaining("other text")],
  });
  expect(await d.specStatus(2)).toBe("done");
  expect(await link(2)).toMatchObject({
    issue: { key: "MOVED-9" },
    notes: [expect.stringContaining("No work that Railyard merged")],
  });
  const [offer] = await offers(1);
  expect(offer.proposal.diff).toContain("+Say goodbye.");
  const written = service.writes.length;
  await call("applyWriting", { writingId: offer.id });
  await d.decide(run, "discard");
  await d.pass(0);
  expect(service.writes).toHaveLength(written);
  expect(await spec(1)).toMatchObject({ description: "Say goodbye.", status: "done" });

  service.edit(3, { title: "Theirs" });
  await edit(3, { title: "Ours" });
  expect([service.seen(3).title, (await spec(3)).title, (await offers(3))[0].proposal.text.title]).toEqual([
    "Ours",
    "Ours",
    "Theirs",
  ]);

  // A step of Railyard's own that was not answered is not taken for the tracker's wish.
  loseAnswer(/^POST .*\/transitions$/);
  await edit(3, { status: "done" });
  expect(service.seen(3).status).toBe("in_progress");
  await edit(3, { status: "todo" });
  await d.pass(60);
  expect([await d.specStatus(3), service.seen(3).status]).toEqual(["todo", "todo"]);

  await edit(3, { status: "cancelled" });
  expect(await link(3)).toMatchObject({
    state: "parked",
    notes: [expect.stringContaining("no status that stands for cancelled"), expect.stringContaining("other text")],
  });
  await edit(3, { status: "todo" });
  expect((await link(3)).state).toBe("differs");
  service.issues[2].isDeleted = true;
  await call("syncTracker");
  expect([(await link(3)).state, (await spec(3)).title]).toEqual(["gone", "Ours"]);
});

it("drops a comment that was set aside, and never a change", async () => {
  const { d, service, onConnection, connect, link, edit } = await tracking(github);
  service.add({ title: "Old", body: "Say hello." });
  await connect();
  const refusing = (wanted) => (request) =>
    wanted.test(`${request.method} ${request.path}`) ? [422, { message: "Validation Failed" }] : undefined;
  service.trouble = refusing(/^POST .*comments$/);
  await d.run({ specs: [1], agent: "exit 3" });
  await d.pass(0);
  service.trouble = refusing(/^PATCH/);
  await edit(1, { title: "New" });
  const parked = async () =>
    (await onConnection("listOutbox", { state: "parked" })).messages.map(({ subject }) => subject);
  expect(await parked()).toEqual(["#1 New", "#1 comment on its failed run"]);

  await onConnection("dropOutbox");
  await expect(onConnection("dropOutbox")).rejects.toThrow("keep specs and issues in step");
  expect([await parked(), (await link(1)).state]).toEqual([["#1 New"], "parked"]);
});

it("waits for Jira's search before it creates again, follows an issue out of the filter, and checks its settings", async () => {
  const { d, service, call, onConnection, connect, spec, titles, loseAnswer } = await tracking(cloud);
  await expect(call("syncTracker")).rejects.toMatchObject({ code: "no_tracker" });
  await expect(connect({ onReviewStatus: "QA" })).rejects.toThrow(
    'has no status "QA". It has To Do, Blocked, In Progress',
  );
  await expect(connect({ project: "NONE" })).rejects.toThrow("no project NONE");
  await expect(connect({ email: undefined })).rejects.toThrow("Give an email for Jira Cloud");
  await expect(connect({ filter: "labels ==" })).rejects.toThrow("Error in the JQL Query");
  await call("createSpec", { title: "Imported before" });
  await call("createSpec", { title: "Old" });
  for (const title of ["Wanted", "Imported before"]) service.add({ title, labels: ["agent"] });
  service.add({ title: "Not wanted" });
  await d.pass(1);
  await connect({ filter: "labels = agent" });
  expect((await onConnection("testConnection")).message).toContain("on review: In Review; done: Done; cancelled: none");
  service.edit(1, { title: "Left the filter", labels: [] });
  await d.pass(60);
  expect(await spec(3)).toMatchObject({ title: "Left the filter", labels: [] });

  service.lag = 100_000;
  loseAnswer(/^POST .*\/issue$/);
  expect(await call("createSpecIssue", { specId: 2 })).toMatchObject({ issue: null, state: "pending" });
  for (const seconds of [10, 30, 90]) await d.pass(seconds);
  expect(await call("createSpecIssue", { specId: 2 })).toMatchObject({ issue: { key: "SHOP-4" }, state: "synced" });
  expect([service.issues.length, await titles()]).toEqual([4, ["Imported before", "Old", "Left the filter"]]);
});

it("has one spec for an issue, whether its CSV or the connection comes first", async () => {
  const { service, call, connect, link, titles } = await tracking(cloud);
  const take = (...rows) =>
    call("importSpecs", { files: sent({ "Jira.csv": ["Summary,Issue key,Issue id", ...rows].join("\n") }) });
  await take("Twin,SHOP-1,10001", "Twin,SHOP-2,10002", "Old name,SHOP-3,10003", "Of another site,SHOP-4,777");
  for (const title of ["Twin", "Twin", "New name", "Fourth", "Fifth"]) service.add({ title, body: "Text." });
  await connect();
  const keys = await Promise.all([1, 2, 3].map(async (specId) => (await link(specId)).issue.key));
  expect(keys).toEqual(["SHOP-1", "SHOP-2", "SHOP-3"]);
  expect((await take("Fifth,SHOP-5,10005")).specs).toMatchObject([{ id: 6, outcome: "known" }]);
  expect(await titles()).toEqual(["Twin", "Twin", "Old name", "Of another site", "Fourth", "Fifth"]);
  expect(service.writes).toEqual([]);
});

it("keeps a stranger's issue on GitHub from agents until a person has read it, and a draft from GitHub", async () => {
  const { d, service, call, connect, spec, edit, tracker } = await tracking(github);
  service.add({
    title: "From outside",
    body: "Why\r\n\r\n## Acceptance criteria\r\n\r\n- [ ] It works",
    author_association: "NONE",
  });
  await connect();
  expect(await spec(1)).toMatchObject({ status: "draft", description: "Why", criteria: [{ text: "It works" }] });
  service.edit(1, { title: "Changed once it was read" });
  await d.pass(60);
  expect((await spec(1)).title).toBe("From outside");
  for (const status of ["cancelled", "todo"]) {
    service.edit(1, { status });
    await d.pass(60);
  }
  expect(await d.specStatus()).toBe("draft");
  await edit(1, { status: "todo" });
  service.edit(1, { body: "Something else" });
  await d.pass(60);
  expect([(await spec(1)).description, (await call("listWritings")).writings.length]).toEqual(["Why", 1]);
  for (const status of ["done", "cancelled"]) {
    await edit(1, { status });
    expect(service.seen(1).status).toBe(status);
  }
  await call("createSpec", { title: "Half a thought", status: "draft" });
  await d.pass(0);
  expect([service.issues.length, (await call("getSpecIssue", { specId: 2 })).state]).toEqual([1, "local"]);
  await edit(2, { status: "todo" });
  expect(service.seen(2).title).toBe("Half a thought");
  service.trouble = () => [403, { message: "You have exceeded a secondary rate limit." }];
  await d.pass(60);
  expect(await tracker()).toMatchObject({ paused: false, problem: expect.stringContaining("limiting requests") });
});
