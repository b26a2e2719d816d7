import * as Effect from "effect/Effect";
import { isRefusal, refuse } from "../errors.ts";
import type { OnAdmitted } from "../launch/admit.ts";
import { launchRail } from "../launch/launch-rail.ts";
import { startRuns } from "../launch/start-runs.ts";
import type { Caller } from "../operations/operation.ts";
import { type Handlers, promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { primaryOf } from "../projects/project.ts";
import { storedSettings } from "../settings/configure.ts";
import { programVariables } from "../settings/environment.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import type { cardOperations } from "./card-operations.ts";
import { follow, refuseTaken, refuseUnknown } from "./launches.ts";
import type { EntryOf } from "./mission.ts";
import { MAX_PROCESSES, type ProcessKeeper } from "./processes.ts";
import { findEntry, isOfKind, post } from "./record.ts";
import { viewEntry } from "./view.ts";

const MAX_OPEN_PROPOSALS = 20;

type Address = Parameters<typeof findEntry>[1];
type Proposal = EntryOf<"launch" | "process">;

function findUndecided<Kind extends Proposal["kind"]>(reader: Reader, address: Address, ...kinds: Kind[]) {
  const entry = findEntry(reader, address, ...kinds);
  if (isRefusal(entry)) return entry;
  const { state } = entry as Proposal;
  return state === "proposed" ? entry : refuse("already_decided", `That has been decided: it is ${state}.`, { state });
}

export const cardUseCases = (ports: Ports, keeper: ProcessKeeper): Handlers<typeof cardOperations> => {
  const { store, clock, ids, transcripts } = ports;
  const cardFrom = ({ agent }: Caller, text: string) =>
    ({ id: ids.next("card"), missionId: agent?.mission?.id ?? "", at: clock.now(), text, state: "proposed" }) as const;
  const loadProcess = ({ projectId, processId }: { projectId: string; processId: string }) =>
    rule(() => findEntry(store.read, { projectId, entryId: processId }, "process"));

  function propose(tx: Transaction, card: Proposal, note: string) {
    const open = tx.missionEntries.inState("proposed").filter(({ missionId }) => missionId === card.missionId);
    if (open.length >= MAX_OPEN_PROPOSALS)
      return refuse("mission_busy", `${MAX_OPEN_PROPOSALS} cards wait for the user already. Let them decide on those.`);
    return {
      entryId: post(tx, card, clock.now()).id,
      note: `The user has the card. Nothing starts until they say so. ${note}`.trim(),
    };
  }

  return {
    proposeLaunch: ({ projectId, why, ...wish }, caller) =>
      transact(
        store,
        (tx) =>
          refuseUnknown(tx, ports, projectId, wish) ??
          propose(
            tx,
            { ...cardFrom(caller, why), kind: "launch", wish, rootIds: [] },
            refuseTaken(tx, projectId, wish)?.message ?? "",
          ),
      ),

    checkLaunch: Effect.fnUntraced(function* ({ projectId, ...wish }) {
      yield* rule(() => findProject(store.read, projectId));
      const refusal = refuseUnknown(store.read, ports, projectId, wish) ?? refuseTaken(store.read, projectId, wish);
      return { obstacle: refusal?.message ?? null };
    }),

    launchProposal: Effect.fnUntraced(function* ({ wish: edited, env, sandbox, ...address }, caller) {
      const { projectId } = address;
      const proposal = yield* rule(() => findUndecided(store.read, address, "launch"));
      const wish = edited ?? proposal.wish;
      yield* rule(() => refuseUnknown(store.read, ports, projectId, wish) ?? refuseTaken(store.read, projectId, wish));
      // The decision is in the launch's own transaction, so a crash or a second click cannot part them.
      const onAdmitted: OnAdmitted = (tx, runs) => {
        const card = findUndecided(tx, address, "launch");
        return isRefusal(card) ? card : void follow(tx, { ...card, wish }, runs, clock.now());
      };
      const { specIds, railIndex, ...choices } = wish;
      const request = {
        ...choices,
        projectId,
        env,
        sandbox,
        originSurface: "agent-chat" as const,
        originConversationId: address.missionId,
      };
      yield* (
        railIndex === undefined
          ? Effect.asVoid(startRuns(ports, { ...request, specs: specIds }, onAdmitted))
          : Effect.asVoid(launchRail(ports, { ...request, railIndex, specIds }, caller, onAdmitted))
      ).pipe(
        Effect.catch((error) =>
          Effect.andThen(
            rule(() => findUndecided(store.read, address, "launch")),
            Effect.fail(error),
          ),
        ),
      );
      return viewEntry(store.read, yield* rule(() => findEntry(store.read, address, "launch")));
    }),

    dismissProposal: (address) =>
      transact(store, (tx) => {
        const card = findUndecided(tx, address, "launch", "process");
        return isRefusal(card) ? card : viewEntry(tx, post(tx, { ...card, state: "dismissed" }, clock.now()));
      }),

    proposeProcess: ({ projectId, command, repositoryId, why }, caller) =>
      transact(store, (tx) => {
        const project = findProject(tx, projectId);
        if (isRefusal(project)) return project;
        const repository = project.repositories.find(({ id }) => id === (repositoryId ?? primaryOf(project).id));
        if (!repository)
          return refuse("repository_not_found", `The project has no repository ${repositoryId}. Leave it out.`);
        return propose(
          tx,
          { ...cardFrom(caller, why), kind: "process", command, folder: repository.path, exitCode: null },
          "",
        );
      }),

    startProcess: ({ command, env = ports.host.env, ...address }) =>
      Effect.gen(function* () {
        const project = yield* rule(() => findProject(store.read, address.projectId));
        const process = yield* transact(store, (tx) => {
          const card = findUndecided(tx, address, "process");
          if (isRefusal(card)) return card;
          if (card.command !== command)
            return refuse("invalid_request", `That is not the command that was proposed, which is: ${card.command}`);
          if (tx.missionEntries.inState("running").filter(isOfKind("process")).length >= MAX_PROCESSES)
            return refuse("mission_busy", `${MAX_PROCESSES} processes are running. Stop one first.`);
          return post(tx, { ...card, state: "running" }, clock.now());
        });
        keeper.launch(process, programVariables(env, storedSettings(ports, project).variables));
        return process;
      }).pipe(Effect.uninterruptible),

    stopProcess: Effect.fnUntraced(function* (address) {
      const { id } = yield* loadProcess(address);
      yield* promised(() => keeper.end(id));
      return yield* loadProcess(address);
    }),

    readProcessLog: Effect.fnUntraced(function* ({ projectId, processId, ...query }) {
      const process = yield* loadProcess({ projectId, processId });
      return { process, ...(yield* promised((signal) => transcripts.readBack(process.id, query, signal))) };
    }),
  };
};
