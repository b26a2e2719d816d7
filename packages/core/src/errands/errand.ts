import * as Effect from "effect/Effect";
import type { Attachment } from "../attachments/attachment.ts";
import { lendAttachments } from "../attachments/lend.ts";
import { withProgress } from "../events/progress.ts";
import { audition, refuseUncappable } from "../launch/casting.ts";
import { planFor } from "../launch/plan.ts";
import { chooseProvider } from "../launch/provider-choice.ts";
import { promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Call } from "../pricing/call.ts";
import { totalCost } from "../pricing/cost.ts";
import { findProject } from "../projects/lookup.ts";
import { primaryOf, type Project, type Repository } from "../projects/project.ts";
import { pickVariables } from "../settings/environment.ts";
import { paragraphs } from "../text/markdown.ts";
import { callOnce, type Conversing, type OwnBudget } from "./call.ts";
import { refuseCall } from "./ledger.ts";
import type { ErrandItem, ErrandOptions } from "./operation.ts";
import { atSite, siteFor } from "./site.ts";

interface Task extends Question {
  /** Takes the result out of the reply. */
  read?: (reply: string) => string;
}

interface Question extends Conversing {
  /** Its name in the ledger. */
  role: string;
  prompt: string;
  attachments?: readonly Attachment[];
  ownBudget?: OwnBudget;
}

/** One call. It rejects with a refusal that names the cause. */
export type Ask = (question: Question) => Promise<{ call: Call; text: string }>;

interface Onlooker {
  /** Names the folder of its files. */
  id?: string;
  signal: AbortSignal;
  say: (text: string) => void;
  onEntered?: (callId: string) => void;
  /** Gets each answer before anything is made of it, so that one which was paid for can be kept. */
  onAnswer?: (text: string) => void;
}

/** Makes a site, in which `work` asks as often as it needs. */
export type Go = <Value>(onlooker: Onlooker, work: (ask: Ask) => Promise<Value>) => Promise<Value>;

/** Chooses the agent and refuses what cannot be paid for. Nothing is made before `go`. */
export const prepareErrand = Effect.fnUntraced(function* (
  ports: Ports,
  { projectId, ...options }: ErrandOptions,
  repositoryId?: string,
) {
  const project = yield* rule(() => findProject(ports.store.read, projectId));
  const repository = project.repositories.find(({ id }) => id === repositoryId) ?? primaryOf(project);
  return yield* prepareErrandIn(ports, project, repository, options);
});

/** The same, for a project that need not be registered yet. */
export const prepareErrandIn = Effect.fnUntraced(function* (
  ports: Ports,
  project: Project,
  repository: Repository,
  options: Omit<ErrandOptions, "projectId">,
) {
  const projectId = project.id;
  const plan = yield* planFor(ports, project, repository, options);
  const { settings, cast } = plan;
  const choice = yield* rule(() => chooseProvider(ports.providers, settings, cast.lead.provider));
  const env = pickVariables(options.env ?? ports.host.env, plan.variables);
  const { lead: agent } = yield* audition(ports, cast, [cast.lead], settings, env);
  yield* rule(
    () =>
      refuseUncappable(ports, projectId, [agent], settings) ??
      refuseCall(ports.store.read, projectId, agent, ports.clock.now()),
  );
  const request = yield* promised(() => siteFor(ports, projectId, plan, env, options.sandbox));

  const go: Go = ({ id, signal, onAnswer, ...onlooker }, work) =>
    atSite(ports, { ...request, id, localFiles: choice.provider.localFiles, signal }, (site) => {
      let calls = 0;
      return work(async ({ prompt, attachments = [], ...question }) => {
        const lent = await lendAttachments(ports.attachmentFiles, site.workspace, attachments);
        const asking = { ...question, prompt: paragraphs(prompt, lent), agent, choice, settings, earlier: calls++ };
        const answer = await callOnce(ports, site, { ...asking, ...onlooker });
        onAnswer?.(answer.text);
        return answer;
      });
    });
  return { agent, provider: choice.provider, go };
});

/** One read-only call outside any run, in a scratch worktree of the base. It is the whole use case of a stream. */
export const errand = Effect.fnUntraced(function* (ports: Ports, options: ErrandOptions, task: Task) {
  const { agent, go } = yield* prepareErrand(ports, options);
  return (signal: AbortSignal) =>
    withProgress<ErrandItem>(
      (report, stop) =>
        go({ signal: stop, say: (text) => report({ type: "progress", text }) }, async (ask) => {
          const { call, text } = await ask(task);
          return { type: "result", text: task.read?.(text) ?? text, callId: call.id, agent, cost: totalCost([call]) };
        }),
      signal,
    );
});
