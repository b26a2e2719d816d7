import * as Effect from "effect/Effect";
import { isRefusal, type RailyardError, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import type { Caller } from "../operations/operation.ts";
import { type Handlers, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { digest } from "../text/digest.ts";
import { jsonSchemaOf } from "../text/json-schema.ts";
import { reservedLoopIds } from "./built-in.ts";
import { takesSpec } from "./compile.ts";
import { constantUseCases } from "./constant-use-cases.ts";
import { fixedConstants } from "./constants.ts";
import { type Definition, limitsSchema, type StoredLoop } from "./definition.ts";
import { loopFileSchema, parseLoopFile, renderLoopFile } from "./file.ts";
import { allLoops, type Entry, findLoop, refuseInvalid, vocabularyOf } from "./library.ts";
import { END, START } from "./loop.ts";
import type { loopOperations, LoopView } from "./operations.ts";
import { commands } from "./prompts/commands.ts";
import { resultFields, sectionTokens, valueTokens } from "./tokens.ts";
import { outcomesOf, validateLoop, type Vocabulary } from "./validate.ts";

const MAX_LOOPS = 500;

const blank = (name: string): Definition => ({
  name,
  description: "",
  limits: {},
  steps: [
    { id: "start", kind: START, config: {} },
    { id: "done", kind: END, config: { outcome: "success" } },
  ],
  edges: [],
});

const findingsOf = (definition: Definition, vocabulary: Vocabulary) => ({
  errors: validateLoop(definition, vocabulary),
  outcomes: definition.steps.map((step) => [...(outcomesOf(step, vocabulary.kinds) ?? [])]),
});

function summaryOf({ id, draft, published, builtIn, version, updatedAt }: Entry, vocabulary: Vocabulary) {
  const status: LoopView["status"] = !published
    ? "draft"
    : digest(published) === digest(draft)
      ? "published"
      : "edited";
  const { name, description } = draft;
  return {
    id,
    name,
    description,
    builtIn,
    status,
    version,
    updatedAt,
    takesSpec: takesSpec(published ?? draft, vocabulary),
  };
}

function findOwn(reader: Reader, { loopId, expectedVersion }: { loopId: string; expectedVersion?: number }) {
  const loop = findLoop(reader, loopId);
  if (isRefusal(loop)) return loop;
  if (loop.builtIn)
    return refuse("loop_read_only", `"${loopId}" is built in. Fork it, with \`railyard loops fork ${loopId} NEW\`.`);
  return expectedVersion === undefined || expectedVersion === loop.version
    ? loop
    : refuse("stale_version", `"${loopId}" has been changed meanwhile, so nothing was done. Look at it again.`, {
        version: loop.version,
      });
}

const describedAs = (table: Record<string, string>, prefix = "") =>
  Object.entries(table).map(([name, summary]) => ({ name: prefix + name, summary }));

/** A draft has no history, so the text that is replaced is gone. */
const refuseReplacing = ({ agent, tiers }: Caller) =>
  agent && !tiers.includes("destructive")
    ? refuse(
        "tier_required",
        "For an agent, replacing a loop's draft needs the destructive tier. Create another loop.",
        { tier: "destructive" },
      )
    : undefined;

export const loopUseCases = (ports: Ports): Handlers<typeof loopOperations> => {
  const { store, clock } = ports;
  const vocabulary = () => vocabularyOf(store.read, ports);

  const view = (loop: Entry): LoopView => ({
    ...summaryOf(loop, vocabulary()),
    definition: loop.draft,
    published: loop.published,
    ...findingsOf(loop.draft, vocabulary()),
  });
  const announce = (tx: Transaction, loopId: string) =>
    tx.events.append(event("loop.updated", clock.now(), { projectId: null }, { loopId }));

  function save(tx: Transaction, { id, draft, published, version }: Omit<StoredLoop, "updatedAt">) {
    const loop = { id, draft, published, version: version + 1, updatedAt: clock.now() };
    tx.loops.put(loop);
    announce(tx, id);
    return view({ ...loop, builtIn: false });
  }

  function add(tx: Transaction, id: string, draft: Definition) {
    if (reservedLoopIds.includes(id) || tx.loops.get(id))
      return refuse("name_taken", `There is a loop "${id}" already. Choose another id.`);
    if (tx.loops.all().length >= MAX_LOOPS)
      return refuse("invalid_request", `There are ${MAX_LOOPS} loops, which is the limit. Delete one.`);
    return save(tx, { id, draft, published: null, version: 0 });
  }

  const change = (address: Parameters<typeof findOwn>[1], edit: (loop: Entry) => Partial<StoredLoop> | RailyardError) =>
    transact(store, (tx) => {
      const loop = findOwn(tx, address);
      if (isRefusal(loop)) return loop;
      const changes = edit(loop);
      return isRefusal(changes) ? changes : save(tx, { ...loop, ...changes });
    });

  return {
    ...constantUseCases(ports),

    listLoops: () => Effect.sync(() => ({ loops: allLoops(store.read).map((loop) => summaryOf(loop, vocabulary())) })),

    getLoop: ({ loopId }) => rule(() => findLoop(store.read, loopId)).pipe(Effect.map(view)),

    createLoop: ({ id, name, definition, forkOf }) =>
      transact(store, (tx) => {
        if (definition && forkOf !== undefined)
          return refuse("invalid_request", "Give a definition or a loop to fork, and not both.");
        const source = forkOf === undefined ? undefined : findLoop(tx, forkOf);
        if (isRefusal(source)) return source;
        const draft = definition ?? source?.draft ?? blank(id);
        return add(tx, id, { ...draft, name: name ?? definition?.name ?? id });
      }),

    saveLoop: ({ definition, ...address }, caller) =>
      change(address, () => refuseReplacing(caller) ?? { draft: definition }),

    publishLoop: (address) =>
      change(address, ({ draft }) => refuseInvalid(draft, validateLoop(draft, vocabulary())) ?? { published: draft }),

    unpublishLoop: (address) => change(address, () => ({ published: null })),

    deleteLoop: (address, { tiers }) =>
      transact(store, (tx) => {
        const loop = findOwn(tx, address);
        if (isRefusal(loop)) return loop;
        if (loop.published && !tiers.includes("admin"))
          return refuse("tier_required", "Deleting a published loop needs the admin tier, as unpublishing it does.", {
            tier: "admin",
          });
        tx.loops.remove(loop.id);
        announce(tx, loop.id);
        return { deleted: loop.id };
      }),

    checkLoop: Effect.fnUntraced(function* ({ definition: given }) {
      const definition = typeof given === "string" ? (yield* rule(() => parseLoopFile(given))).definition : given;
      return { ...findingsOf(definition, vocabulary()), takesSpec: takesSpec(definition, vocabulary()) };
    }),

    importLoop: Effect.fnUntraced(function* ({ text, id: wanted, replace }, caller) {
      const { id, definition } = yield* rule(() => parseLoopFile(text, wanted));
      return yield* replace && !isRefusal(findLoop(store.read, id))
        ? change({ loopId: id }, () => refuseReplacing(caller) ?? { draft: definition })
        : transact(store, (tx) => add(tx, id, definition));
    }),

    exportLoop: ({ loopId }) =>
      rule(() => findLoop(store.read, loopId)).pipe(
        Effect.map(({ id, draft }) => ({ fileName: `${id}.loop.yaml`, text: renderLoopFile(id, draft) })),
      ),

    getLoopSchema: () => Effect.sync(() => loopFileSchema(vocabulary())),

    getLoopVocabulary: () =>
      Effect.sync(() => {
        const { kinds, constants } = vocabulary();
        return {
          kinds: [...kinds].map(([kind, { name, summary, config, example, templates = [] }]) => ({
            kind,
            name,
            summary,
            example,
            templates: [...templates],
            configSchema: jsonSchemaOf(config),
          })),
          limitsSchema: jsonSchemaOf(limitsSchema),
          tokens: [
            ...describedAs(sectionTokens),
            ...describedAs(valueTokens),
            ...describedAs(resultFields, "steps.ID."),
          ],
          commands: [...commands].map(([name, { summary }]) => ({ name: `cmd:${name}`, summary })),
          constants: [...constants].map(([name, value]) => ({ name, value, fixed: fixedConstants.has(name) })),
        };
      }),
  };
};
