import * as Effect from "effect/Effect";
import type { z } from "zod";
import type { RailyardError } from "../errors.ts";
import { examineForge } from "../forges/examine.ts";
import { chooseProvider, preflight } from "../launch/provider-choice.ts";
import { promised, rule, type UseCase } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { type Billing, billingWords } from "../pricing/call.ts";
import { findProject } from "../projects/lookup.ts";
import { primaryOf } from "../projects/project.ts";
import { isSwitchedOff } from "../providers/availability.ts";
import { describeRules, describeSandbox, findSandbox, isUnmet } from "../sandbox/choice.ts";
import { configure } from "../settings/configure.ts";
import { gitVariables } from "../settings/environment.ts";
import { globalSettings } from "../settings/resolve.ts";
import { count } from "../text/clip.ts";
import { billingOnWorkers, goesToWorkers, joinedWorkers } from "../workers/fitness.ts";
import type { Finding, systemOperations } from "./operations.ts";

/** Looks at all that a launch needs. What cannot be looked at is a finding, and the rest goes on. */
export const checkSystem = Effect.fnUntraced(function* (
  ports: Ports,
  request: z.output<typeof systemOperations.checkSystem.input>,
) {
  const { host, store, providers, repositories } = ports;
  const { projectId, env = host.env, sandbox: mode } = request;
  const findings: Finding[] = [];
  const say = (subject: string, level: Finding["level"], message: string) =>
    void findings.push({ subject, level, message });
  const examine = <Value>(subject: string, probe: UseCase<Value>) =>
    probe.pipe(Effect.catch((error: RailyardError) => Effect.sync(() => say(subject, "problem", error.message))));

  say("railyard", "ok", `${host.version}, data in ${host.home}`);
  const gitVersion = yield* examine(
    "git",
    promised(() => repositories.gitVersion(gitVariables(env))),
  );
  if (gitVersion) say("git", "ok", gitVersion);

  let settings = globalSettings(store.read);
  if (projectId !== undefined) {
    const project = yield* rule(() => findProject(store.read, projectId));
    const configured = yield* examine("project", configure(ports, project, primaryOf(project), { env }));
    if (configured) {
      const { base, sources } = configured;
      settings = configured.settings;
      say("base", "ok", `${base.branch} at ${base.commit.slice(0, 7)}`);
      for (const warning of base.warnings) say("base", "note", warning.message);
      const checks = settings.checks.map((check) => check.run).join("; ");
      if (checks) say("checks", "ok", `${checks} (${sources.checks})`);
      else say("checks", "note", "None, so work is delivered as unverified. Name some with `railyard init --check`.");
      const missing = settings.variables.filter((name) => env[name] === undefined);
      if (missing.length > 0) say("variables", "note", `Declared but not set here: ${missing.join(", ")}.`);
      const history = repositories.history(primaryOf(project), gitVariables(env));
      for (const { level, message } of (yield* examine("forge", examineForge(ports, history, settings, env))) ?? [])
        say("forge", level, message);
    }
  }

  const onWorkers = goesToWorkers(store.read, settings);
  for (const { name, draining, offer } of onWorkers ? joinedWorkers(store.read) : []) {
    const presence = ports.fleet.presenceOf(name);
    const facts = [presence, draining && "draining", count(offer.slots, "slot"), !offer.sandbox && "no sandbox"];
    say(`worker ${name}`, presence === "online" ? "ok" : "note", facts.filter(Boolean).join(", "));
  }
  const wished = [...Object.values(settings.roles), settings.fallback].flatMap((wish) => wish?.provider ?? []);
  for (const id of new Set([settings.provider, ...wished])) {
    const asking = onWorkers
      ? rule(() => billingOnWorkers(store.read, id, settings)).pipe(
          Effect.map((found) => ({ ...found, version: "on workers" })),
        )
      : rule(() => chooseProvider(providers, settings, id)).pipe(
          Effect.flatMap((choice) => preflight(ports, choice, settings, env)),
        );
    const ready = yield* examine<{ version: string | null; billing: Billing }>(id, asking);
    if (ready) say(id, "ok", [ready.version, billingWords[ready.billing]].filter(Boolean).join(", "));
    if (isSwitchedOff(store.read, projectId ?? null, id))
      say(id, "problem", `It is switched off. Run \`railyard providers on ${id}\`.`);
  }
  for (const { id, problem } of ports.plugins.list()) if (problem) say(`plugin ${id}`, "problem", problem);
  if (settings.keepAwake && ports.power.program() === null)
    say(
      "sleep",
      "note",
      "Neither systemd-inhibit nor caffeinate is on the PATH, so the machine may sleep during a run.",
    );
  const sandbox = yield* examine(
    "sandbox",
    promised(() => findSandbox(ports, { mode, env, settings })),
  );
  if (sandbox) say("sandbox", sandbox.tool ? "ok" : isUnmet(sandbox) ? "problem" : "note", describeSandbox(sandbox));
  if (sandbox?.tool) say("sandbox", "ok", describeRules(settings));
  else if (settings.sandboxNetwork !== "open" || settings.sandboxHidden.length > 0)
    say("sandbox", "note", "sandboxNetwork and sandboxHidden have no effect without one.");
  return { healthy: findings.every(({ level }) => level !== "problem"), findings };
});
