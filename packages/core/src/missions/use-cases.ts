import * as Effect from "effect/Effect";
import { isRefusal, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { givenFields } from "../operations/given.ts";
import type { Caller } from "../operations/operation.ts";
import { type Handlers, promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { primaryOf } from "../projects/project.ts";
import { followLog } from "../runs/follow-log.ts";
import { gitVariables } from "../settings/environment.ts";
import { findSpec } from "../specs/backlog.ts";
import type { Reader } from "../storage/store.ts";
import { clip, firstLine } from "../text/clip.ts";
import type { Conductor } from "./conductor.ts";
import { mergeSketches, saveAsSpec, sketchOf } from "./exploration.ts";
import { splitMentions } from "./mentions.ts";
import type { EntryOf, Mission } from "./mission.ts";
import type { missionOperations } from "./operations.ts";
import { entriesIn, findEntry, findMission, isOfKind, post, refuseAbove, saveMission } from "./record.ts";
import { referencesIn, suggestReferences } from "./references.ts";
import { viewMission } from "./view.ts";

const MAX_QUEUED = 20;

type Address = Parameters<typeof findMission>[1];

function titleFrom({ text, references }: EntryOf<"message">) {
  const words = splitMentions(text).map((part) =>
    typeof part === "string" ? part : references.find(({ type, id }) => type === part.type && id === part.id)?.label,
  );
  return clip(firstLine(words.join("")), 80);
}

/** For whatever has the assistant act. */
function findToInstruct(reader: Reader, address: Address, caller: Caller) {
  const mission = findMission(reader, address);
  return isRefusal(mission) ? mission : (refuseAbove(mission.level, caller) ?? mission);
}

const notExploring = () =>
  refuse("invalid_request", "This chat is a mission, and has no draft. Begin one with `explore`.");

export const missionUseCases = (ports: Ports, conductor: Conductor): Handlers<typeof missionOperations> => {
  const { store, clock, ids, transcripts } = ports;
  const view = (address: Address, limit?: number) =>
    Effect.map(
      rule(() => findMission(store.read, address)),
      (mission) => viewMission(store.read, mission, conductor.working(mission.id), limit),
    );

  return {
    createMission: Effect.fnUntraced(function* ({ projectId, title, explore, assistant, ...wished }, caller) {
      const { id: missionId } = yield* transact(store, (tx) => {
        const level = explore ? "observe" : wished.level;
        const spec = explore?.specId === undefined ? undefined : findSpec(tx, projectId, explore.specId);
        if (isRefusal(spec)) return spec;
        const refusal = [findProject(tx, projectId), refuseAbove(level, caller)].find(isRefusal);
        if (refusal) return refusal;
        const [now, saved] = [clock.now(), sketchOf(spec)];
        const earlier = spec && tx.missions.ofSpec(projectId, spec.id);
        if (earlier?.exploration) {
          // The draft takes in what has been edited on the spec since.
          const { merged: draft, contested } = mergeSketches(
            earlier.exploration.saved,
            earlier.exploration.draft,
            saved,
          );
          const exploration = { ...earlier.exploration, draft, ...(contested.length === 0 && { saved }) };
          const isChosen = Object.keys(givenFields(assistant)).length > 0;
          return saveMission(tx, { ...earlier, ...(isChosen && { assistant }), exploration }, now);
        }
        const exploration = explore ? { draft: saved, saved, specId: spec?.id ?? null } : null;
        const fields = { projectId, title: title ?? spec?.title ?? "", level, assistant, exploration };
        return saveMission(tx, { id: ids.next("msn"), ...fields, createdAt: now, updatedAt: now }, now);
      });
      return yield* view({ projectId, missionId });
    }),

    listMissions: Effect.fnUntraced(function* ({ projectId, ...query }) {
      yield* rule(() => findProject(store.read, projectId));
      const summarize = ({ id, title, level, updatedAt, exploration }: Mission) => ({
        id,
        projectId,
        title,
        level,
        updatedAt,
        isExploration: exploration !== null,
        isWorking: conductor.working(id) !== null,
      });
      return { missions: store.read.missions.search(projectId, query).map(summarize) };
    }),

    getMission: ({ limit, ...address }) => view(address, limit),

    updateMission: ({ title, level, assistant, draft, ...address }, caller) =>
      transact(store, (tx) => {
        const mission = findMission(tx, address);
        if (isRefusal(mission)) return mission;
        const { exploration: old } = mission;
        if (draft && !old) return notExploring();
        if (level && old)
          return refuse("invalid_request", "An exploration has no tools, and so no level. Begin a mission.");
        const exploration = old && { ...old, draft: { ...old.draft, ...givenFields(draft ?? {}) } };
        return (
          (level && refuseAbove(level, caller)) ??
          saveMission(tx, { ...mission, ...givenFields({ title, level, assistant }), exploration }, clock.now())
        );
      }).pipe(Effect.andThen(() => view(address))),

    deleteMission: Effect.fnUntraced(function* (address) {
      const { missionId } = address;
      const entries = yield* transact(store, (tx) => {
        const mission = findMission(tx, address);
        if (isRefusal(mission)) return mission;
        const all = tx.missionEntries.of(missionId);
        if (all.some(({ state }) => state === "running"))
          return refuse("mission_busy", "A turn or a process of this mission is running. Stop that first.");
        tx.missions.remove(missionId);
        tx.events.append(event("mission.removed", clock.now(), mission, { missionId }));
        return all;
      });
      conductor.forget(missionId);
      for (const { id } of entries.filter(isOfKind("turn", "process"))) yield* promised(() => transcripts.remove(id));
      return { deleted: missionId };
    }),

    sayToMission: ({ text, now = false, clientId = null, env, sandbox, ...address }, caller) =>
      Effect.gen(function* () {
        const { mission, message, isRepeat } = yield* transact(store, (tx) => {
          const found = findToInstruct(tx, address, caller);
          if (isRefusal(found)) return found;
          const messages = tx.missionEntries.of(found.id).filter(isOfKind("message"));
          const earlier = messages.find((one) => clientId !== null && one.clientId === clientId);
          if (earlier) return { mission: found, message: earlier, isRepeat: true };
          if (entriesIn(tx, found.id, "message", "queued").length >= MAX_QUEUED)
            return refuse("mission_busy", `${MAX_QUEUED} messages are queued. Send those, or take some back.`);
          const references = referencesIn(tx, found.projectId, text);
          if (isRefusal(references)) return references;
          const at = clock.now();
          const fields = { id: ids.next("said"), missionId: found.id, at, text, clientId, references };
          const said: EntryOf<"message"> = { kind: "message", ...fields, state: "queued", live: false };
          const titled = saveMission(tx, { ...found, title: found.title || titleFrom(said) }, at);
          return { mission: titled, message: post(tx, said, at), isRepeat: false };
        });
        if (!isRepeat) conductor.send(mission, now, { env, sandbox });
        return yield* rule(() => findEntry(store.read, { ...address, entryId: message.id }, "message"));
      }).pipe(Effect.uninterruptible),

    editMissionMessage: ({ text, ...address }, caller) =>
      transact(store, (tx) => {
        const mission = findToInstruct(tx, address, caller);
        const message = findEntry(tx, address, "message");
        if (isRefusal(mission) || isRefusal(message)) return [mission, message].find(isRefusal);
        if (message.state !== "queued")
          return refuse("already_decided", "The assistant has that message already. Send a correction.");
        if (text === null) {
          tx.missionEntries.remove(message.id);
          return saveMission(tx, mission, clock.now());
        }
        const references = referencesIn(tx, address.projectId, text);
        return isRefusal(references) ? references : post(tx, { ...message, text, references }, clock.now());
      }).pipe(Effect.andThen(() => view(address))),

    sendQueued: Effect.fnUntraced(function* ({ env, sandbox, ...address }, caller) {
      const mission = yield* rule(() => findToInstruct(store.read, address, caller));
      conductor.send(mission, true, { env, sandbox });
      return yield* view(address);
    }),

    stopMission: Effect.fnUntraced(function* (address) {
      const { id } = yield* rule(() => findMission(store.read, address));
      yield* promised(() => conductor.stopTurn(id));
      return yield* view(address);
    }),

    readTurn: Effect.fnUntraced(function* ({ after, ...address }) {
      const { id } = yield* rule(() => findEntry(store.read, address, "turn"));
      return followLog(ports, id, after, () => store.read.missionEntries.get(id)?.state !== "running");
    }),

    findReferences: Effect.fnUntraced(function* ({ projectId, text }) {
      const repository = primaryOf(yield* rule(() => findProject(store.read, projectId)));
      const files =
        text === "" ? [] : yield* promised(() => ports.repositories.files(repository, gitVariables(ports.host.env)));
      return { references: suggestReferences(store.read, projectId, text, files) };
    }),

    saveExploration: ({ status, overwrite, ...address }) =>
      transact(store, (tx) => {
        const [project, mission] = [findProject(tx, address.projectId), findMission(tx, address)];
        if (isRefusal(mission)) return mission;
        if (isRefusal(project)) return project;
        if (!mission.exploration) return notExploring();
        const spec = saveAsSpec(tx, project, mission.exploration, { status, overwrite }, clock.now());
        if (isRefusal(spec)) return spec;
        const saved = sketchOf(spec);
        saveMission(
          tx,
          { ...mission, title: spec.title, exploration: { draft: saved, saved, specId: spec.id } },
          clock.now(),
        );
        return spec;
      }),
  };
};
