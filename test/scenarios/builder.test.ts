import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { expect, it } from "vitest";
import { standardAdapters } from "../../apps/server/src/adapters.ts";
import { methodsOver, owner } from "../../packages/core/src/index.ts";
import { startKernel } from "../../packages/kernel/src/index.ts";
import { body, builderScript, design, hostingPlugin, readyBlueprint, rested, says } from "../support/builder.ts";
import { cliIn } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { drive, openRailyard } from "../support/yard.ts";

const scripted = (api, script = {}) =>
  api.updateSettings({
    changes: { provider: "scripted", "providers.scripted.script": { ...builderScript, ...script } },
  });
const refusal = (code, message = /./) => ({ code, message: expect.stringMatching(message) });

it("keeps every turn and spec across failures and a restart, and pays for each once", async () => {
  const box = scratch();
  let api = await openRailyard(box);
  await scripted(api);
  const first = await rested(api, api.startBlueprint({ idea: "Track spending" }));
  const address = { blueprintId: first.id };
  expect(first).toMatchObject({ stage: "interview", title: "Tally", cost: { usd: 0.25 } });
  await expect(api.planMilestone(address)).rejects.toMatchObject(refusal("blueprint_not_ready", /lacks a pitch/));
  await expect(api.answerBlueprint(address)).rejects.toMatchObject(refusal("invalid_request"));

  const [reached, never] = [box.gate("reached"), box.gate("never")];
  await scripted(api, { interviewer: [{ shell: `${reached.wait}; ${never.wait}` }] });
  await api.answerBlueprint({ ...address, text: "In a terminal" });
  await reached.open();
  await expect(api.answerBlueprint({ ...address, text: "Hm" })).rejects.toMatchObject(refusal("operation_in_progress"));
  await api.close();
  api = await openRailyard(box);
  const cut = await api.getBlueprint(address);
  expect(cut).toMatchObject({ working: null, failure: { code: "interrupted" } });
  expect(cut.turns.map(({ text }) => text)).toEqual(["Track spending", "Where should it **run**?", "In a terminal"]);

  const thin = says({ spec3: body(), spec4: body({ solution: "Just do it." }) }, { ifPrompt: "Write spec3" });
  await scripted(api, { "milestone-writer": [thin, ...builderScript["milestone-writer"]] });
  expect(await rested(api, api.answerBlueprint(address))).toMatchObject({ stage: "specs", design, failure: null });
  const halted = await rested(api, api.planMilestone(address));
  expect(halted).toMatchObject({ failure: refusal("invalid_reply", /spec4\.solution/), reply: thin.text });
  expect(halted.drafts.map(({ description }) => description !== null)).toEqual([true, true, false, false, false]);
  const create = (folder) => api.createProject({ ...address, folder });
  await expect(create(box.file("tally"))).rejects.toMatchObject(refusal("blueprint_not_ready"));

  await scripted(api);
  expect((await rested(api, api.planMilestone(address))).stage).toBe("ready");
  expect((await rested(api, api.answerBlueprint({ ...address, text: "Thanks" }))).stage).toBe("ready");
  expect((await api.listProjects()).projects).toEqual([]);

  const theirs = box.repository();
  for (const folder of [theirs.path, `${theirs.path}/README.md`, "tally", box.file("data/tally")])
    await expect(create(folder)).rejects.toMatchObject(refusal("folder_unusable"));
  expect([theirs.git("status", "--porcelain", "--ignored"), existsSync(box.file("tally"))]).toEqual(["", false]);

  const { projectId, cost } = await create(box.file("new/tally"));
  const { specs } = await api.listSpecs({ projectId });
  expect(specs.map(({ prerequisites }) => prerequisites)).toEqual([[], [1], [1], [2, 3], [4]]);
  expect(specs[0]).toMatchObject({ status: "todo", labels: ["M1", "ledger"], criteria: { length: 6 } });
  expect(specs[0].description.match(/^#+ .*/gm)).toHaveLength(5);
  const { calls } = await api.listCalls({ projectId });
  expect(calls.map(({ role, status }) => `${role} ${status}`)).toEqual([
    "interviewer completed",
    "interviewer interrupted",
    "interviewer completed",
    "milestone-planner completed",
    ...Array(5).fill("milestone-writer completed"),
    "interviewer completed",
  ]);
  expect(cost).toMatchObject({ kind: "lower_bound", usd: 2.25 });
  await expect(api.answerBlueprint({ ...address, text: "More" })).rejects.toMatchObject(refusal("blueprint_settled"));
  await expect(api.deleteBlueprint(address)).rejects.toMatchObject(refusal("blueprint_settled"));
});

it("drops specs that a changed blueprint outdates, writes them anew on a note, and stops and deletes", async () => {
  const box = scratch();
  const api = await openRailyard(box);
  const [reached, never] = [box.gate("reached"), box.gate("never")];
  await scripted(api, {
    interviewer: [
      says({ message: "Go it is.", blueprint: { ...design, stack: "Go" } }, { ifPrompt: "Use Go" }),
      ...builderScript.interviewer,
    ],
    "milestone-writer": [
      { ifPrompt: "Be brief", shell: `${reached.wait}; ${never.wait}` },
      ...builderScript["milestone-writer"],
    ],
  });
  const address = { blueprintId: (await readyBlueprint(api)).id };
  await expect(api.planMilestone(address)).rejects.toMatchObject(refusal("blueprint_settled"));
  expect(await rested(api, api.answerBlueprint({ ...address, text: "Use Go" }))).toMatchObject({
    stage: "specs",
    drafts: [],
  });

  await api.planMilestone({ ...address, note: "Be brief" });
  await reached.open();
  await expect(api.deleteBlueprint(address)).rejects.toMatchObject(refusal("operation_in_progress"));
  expect(await api.stopBlueprint(address)).toMatchObject({ working: null, failure: null, drafts: { length: 5 } });
  await api.deleteBlueprint(address);
  await api.close();
  const again = await openRailyard(box);
  expect((await again.listBlueprints()).blueprints).toEqual([]);
  expect((await again.listCalls()).calls.map(({ status }) => status)).toEqual([
    ...Array(7).fill("completed"),
    "interrupted",
  ]);
});

it("runs no command of an agent's until a person adopts it, and plans the next milestone from the merged code", async () => {
  const box = scratch();
  const api = await openRailyard(box);
  await scripted(api);
  const { id: blueprintId } = await readyBlueprint(api);
  const create = (name) => api.createProject({ blueprintId, folder: box.file(name) });
  box.at(box.root).write({ plain: "A file" });
  await expect(create("plain/tally")).rejects.toMatchObject(refusal("folder_unusable", /plain is a file/));
  expect((await api.getBlueprint({ blueprintId })).stage).toBe("ready");
  const repo = box.at((await create("tally")).folder);
  await expect(create("elsewhere")).rejects.toMatchObject(refusal("blueprint_settled", /tally already/));
  const { projectId, run, settled } = await drive(api, repo);
  const work = (specId, agent) => run({ specs: [specId], agent, checks: null });
  const progress = async () => (await api.getBlueprint({ blueprintId })).milestones.map((one) => one.progress);
  const merge = ({ deliveryId: prDeliveryId }) =>
    api.decideDelivery({ projectId, prDeliveryId, action: "merge-local", expectedDecision: "on_review" });
  const ran = () => readdirSync(box.env.HOME).filter((name) => name.startsWith("ran-"));

  // Not even a merge makes them the project's.
  const file =
    "setup: touch ~/ran-setup\\nchecks: touch ~/ran-check; test -f fixed\\nteardown: touch ~/ran-teardown\\n";
  const scaffold = await work(1, `printf '${file}' >railyard.yaml; touch tsconfig.json .gitlab-ci.yml`);
  expect(scaffold.warnings.find(({ code }) => code === "tests_weakened").message).toMatch(
    /did: .gitlab-ci.yml, [^;]*added.$/,
  );
  await merge(scaffold);
  const [second, third] = [await work(2, "touch second"), await work(3, "touch third fixed")];
  await work(4, "exit 1");
  expect((await progress())[0]).toEqual({
    status: "in_progress",
    total: 5,
    done: 1,
    onReview: 2,
    inProgress: 0,
    failed: 1,
    todo: 1,
  });
  const address = { projectId, deliveryId: second.deliveryId };
  const { offer } = await api.getChecksOffer(address);
  expect(offer).toMatchObject({ source: "files", commands: { teardown: [{ run: "touch ~/ran-teardown" }] } });
  await expect(api.adoptChecks({ ...address, offerId: "older" })).rejects.toMatchObject(refusal("stale_decision"));
  expect(ran()).toEqual([]);

  await settled(await api.adoptChecks({ ...address, offerId: offer.id }));
  expect(ran()).toEqual(expect.arrayContaining(["ran-check", "ran-setup"]));
  const failed = await api.getPacket(address);
  expect(failed.delivery).toMatchObject({ head: { proof: "failed" }, next: expect.stringContaining("revise") });
  expect(failed.verbs.accept).toBeNull();
  await expect(merge(second)).rejects.toMatchObject(refusal("head_unverified", /revise/));

  const other = { projectId, deliveryId: third.deliveryId };
  const known = (await api.getChecksOffer(other)).offer;
  expect(known.source).toBe("project");
  await settled(await api.adoptChecks({ ...other, offerId: known.id }));
  expect((await api.getPacket(other)).proof["app-verified"].tree).toBe(repo.treeOf(third.commit));
  await expect(api.adoptChecks({ ...other, offerId: known.id })).rejects.toMatchObject(refusal("nothing_proposed"));
  await merge(third);

  const revised = await settled(
    (await api.reviseDelivery({ ...address, note: "Mend it", providerOptions: { command: "touch fixed" } })).runs[0],
  );
  expect((await merge(revised)).head.proof).toBe("verified");
  await expect(api.planMilestone({ blueprintId })).rejects.toMatchObject(
    refusal("blueprint_not_ready", /2 open specs/),
  );
  for (const specId of [4, 5]) await api.updateSpec({ projectId, specId, status: "cancelled" });
  await rested(api, api.planMilestone({ blueprintId }));
  expect(await progress()).toMatchObject([
    { status: "done", total: 3 },
    { status: "todo", total: 1 },
  ]);
  expect(readFileSync(box.file("home/planned-from"), "utf8")).toMatch(/second\nthird/);
  expect(await api.getSpec({ projectId, specId: 6 })).toMatchObject({ labels: ["M2", "ledger"], prerequisites: [] });
});

it("finishes a creation that was cut short before or after any program, commit or call to the forge", async () => {
  const box = scratch();
  let left = Infinity;
  const points = [];
  /** From the point at which `left` runs out, no port does anything more. */
  function point(name) {
    if (left === 0) points.push(name);
    if (left-- <= 0) throw new Error("Crashed");
  }
  async function around(name, act) {
    point(`before ${name}`);
    const result = await act();
    point(`after ${name}`);
    return result;
  }
  const { plugin, made } = hostingPlugin(box, around);
  mkdirSync(box.env.RAILYARD_HOME);
  const setting = {
    home: box.env.RAILYARD_HOME,
    env: box.env,
    logger: { error() {} },
    plugins: [plugin],
    onDemand: false,
  };
  let store;
  async function boot() {
    const adapters = await standardAdapters(setting);
    const kernel = await startKernel({
      ...adapters,
      processes(ports) {
        const real = adapters.processes(ports);
        const nameOf = ({ args }) => args.find((arg) => /^[a-z-]+$/.test(arg) && arg[0] !== "-");
        return { ...real, capture: (request) => around(nameOf(request), () => real.capture(request)) };
      },
      store(ports) {
        const real = (store = adapters.store(ports));
        function write(change) {
          point("before a commit");
          const value = real.write(change);
          point("after a commit");
          return value;
        }
        return { ...real, write };
      },
    });
    return {
      ...methodsOver((name, _operation, input, options) => kernel.invoke(name, input, owner, options)),
      close: () => kernel.close(),
    };
  }

  let api = await boot();
  await scripted(api);
  const ready = store.read.blueprints.get((await readyBlueprint(api)).id);
  for (let crashAt = 0; points.length === crashAt; crashAt++) {
    const name = `p${crashAt}`;
    const folder = box.file(name);
    const request = { blueprintId: name, folder, remote: { forge: "test", name } };
    store.write((tx) => tx.blueprints.put({ ...ready, id: name }));
    left = crashAt;
    await api.createProject(request).catch(() => {});
    left = Infinity;
    await api.close();
    if (points[crashAt] === "before update-index") {
      // The crash came between the files, and someone has written one of them since.
      mkdirSync(`${folder}/.railyard-${name}`);
      for (const file of ["README.md", "BLUEPRINT.md"])
        renameSync(`${folder}/${file}`, `${folder}/.railyard-${name}/${file}`);
      box.at(folder).write({ "README.md": "Mine" });
    }

    api = await boot();
    const { projectId, failure, remote } = await api.createProject(request);
    const repo = box.at(folder);
    expect({
      at: points[crashAt],
      failure,
      specs: (await api.listSpecs({ projectId })).specs.length,
      projects: (await api.listProjects()).projects.length,
      files: readdirSync(folder),
      state: repo.sh(`git status --porcelain; git log --format=%s%d; git remote get-url origin`),
      pushed: box.at(remote.url).git("rev-parse", "main"),
    }).toEqual({
      at: points[crashAt],
      failure: null,
      specs: 5,
      projects: crashAt + 1,
      files: [".git", "BLUEPRINT.md", "README.md"],
      state: `${points[crashAt] === "before update-index" ? " M README.md\n" : ""}Add the blueprint (HEAD -> main, origin/main)\n${remote.url}`,
      pushed: repo.git("rev-parse", "main"),
    });
  }
  expect(points).toEqual(
    expect.arrayContaining(["after init", "before update-index", "after a commit", "after create", "after push"]),
  );

  // A repository that was there before is someone's, even a private and empty one.
  store.write((tx) => tx.blueprints.put({ ...ready, id: "late" }));
  const taken = { blueprintId: "late", folder: box.file("late"), remote: { forge: "test", name: "p0" } };
  for (let tries = 0; tries < 2; tries++)
    expect(await api.createProject(taken)).toMatchObject({ stage: "created", failure: { code: "name_taken" } });
  expect(box.at(box.file("late")).git("remote")).toBe("");
  expect((await api.createProject({ ...taken, remote: { forge: "test", name: "free" } })).remote.url).toBe(
    made.get("free").url,
  );
  await api.close();
});

it("goes from an idea to adopted checks on the command line, across a killed server", async () => {
  const box = scratch();
  const cli = cliIn(box, box.root);
  const [reached, never] = [box.gate("reached"), box.gate("never")];
  const script = (turns) =>
    cli(["config", "set", "--global", "providers.scripted.script", JSON.stringify({ ...builderScript, ...turns })]);
  await script({ interviewer: [{ shell: `${reached.wait}; ${never.wait}` }] });
  const id = (await cli(["new", "Track spending. In a terminal", "--provider", "scripted", "--detach"])).stdout.trim();
  await reached.open();
  process.kill(cli.server().pid, "SIGKILL");
  expect(await cli(["blueprint", "show", id])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("server stopped"),
  });

  await script({});
  expect((await cli(["blueprint", "say", id])).stdout).toMatch(/## M2: Export[^]*Approve it with/);
  expect((await cli(["blueprint", "specs", id])).stdout).toContain("5. Test the whole journey");
  mkdirSync(box.file("tally"));
  const inside = (...args) => cli(args, { cwd: box.file("tally") });
  expect((await inside("blueprint", "create", id, ".")).stdout).toMatch(/M1 +todo +0\/5/);

  const agent = ["--loop", "freestyle", "--agent-command", "echo 'checks: test -f README.md' >railyard.yaml"];
  const [{ deliveryId }] = (await inside("run", "1", ...agent, "--json")).json.runs;
  const [, offer] = /"test -f README.md"[^]*--adopt (\w+)/.exec((await inside("checks", deliveryId)).stdout);
  expect(await inside("checks", deliveryId, "--adopt", offer, "--json")).toMatchObject({
    code: 0,
    json: { head: { proof: "verified" } },
  });
  expect((await inside("milestone")).stdout).toMatch(/M1 +in_progress +0\/5 +1 /);
});
