import * as Effect from "effect/Effect";
import { refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { type Handlers, promised } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { withEndingsOf } from "../text/line-endings.ts";
import { explanationBudget } from "./budget.ts";
import { findChange } from "./change.ts";
import type { FolderEntry } from "./checkout.ts";
import { catchUp } from "./chronicle.ts";
import { makeExplainer } from "./explain.ts";
import type { codeOperations } from "./operations.ts";
import { isDenied } from "./paths.ts";
import { checkoutOf, locate, placeOf } from "./place.ts";
import { search } from "./search.ts";
import { chapterOf, storyOf } from "./story.ts";

const ENTRIES_PER_PAGE = 500;
const FILES_PER_PAGE = 100;
const MOST_CHAPTERS = 200;

function inOrder(entries: readonly FolderEntry[]) {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const place = ({ type }: FolderEntry) => (type === "folder" || type === "repository" ? 0 : 1);
  return entries.toSorted((a, b) => place(a) - place(b) || compare(a.path, b.path));
}

export const codeUseCases = (ports: Ports): Handlers<typeof codeOperations> => {
  const { store, clock } = ports;
  const explain = makeExplainer(ports);

  return {
    listFolder: Effect.fnUntraced(function* ({ path, offset, ...address }) {
      const { checkout } = yield* locate(ports, { ...address, path: path || undefined });
      const all = inOrder((yield* promised(() => checkout.list(path))).filter((entry) => !isDenied(entry.path)));
      const end = offset + ENTRIES_PER_PAGE;
      return { entries: all.slice(offset, end), total: all.length, nextOffset: end < all.length ? end : null };
    }),

    searchCode: Effect.fnUntraced(function* (query) {
      const { meant } = yield* locate(ports, query);
      const places = meant.map((repository) => ({ repository, checkout: checkoutOf(ports, repository) }));
      return yield* promised((signal) => search(places, query, signal));
    }),

    readCodeFile: Effect.fnUntraced(function* (address) {
      const { repository, checkout } = yield* locate(ports, address);
      return { ...placeOf(repository), path: address.path, ...(yield* promised(() => checkout.read(address.path))) };
    }),

    editCodeFile: Effect.fnUntraced(function* ({ expectedHash, text, ...address }) {
      const { repository, checkout } = yield* locate(ports, address);
      const { path, projectId } = address;
      const file = yield* promised(async () => {
        const saved = await checkout.replace(path, expectedHash, (before) => withEndingsOf(before, text));
        const edited = event("file.edited", clock.now(), { projectId }, { repositoryId: repository.id, path });
        if (saved.hash !== expectedHash) store.write((tx) => tx.events.append(edited));
        return saved;
      });
      return { ...placeOf(repository), path, ...file };
    }),

    listChangedFiles: Effect.fnUntraced(function* ({ runId, specId, offset, ...address }) {
      const { project, meant } = yield* locate(ports, address);
      const partial = yield* promised((signal) => catchUp(ports, project, signal));
      const ids = meant.map(({ id }) => id);
      const changes = store.read.stories.latest(ids, { runId, specId, offset, limit: FILES_PER_PAGE + 1 });
      const files = changes.slice(0, FILES_PER_PAGE).flatMap((change) => {
        const repository = meant.find(({ id }) => id === change.repositoryId);
        return (repository && !isDenied(change.path) && chapterOf(store.read, repository, change)) || [];
      });
      return { files, nextOffset: changes.length > FILES_PER_PAGE ? offset + FILES_PER_PAGE : null, partial };
    }),

    getFileStory: Effect.fnUntraced(function* (address) {
      const { project, repository, checkout } = yield* locate(ports, address);
      const partial = yield* promised((signal) => catchUp(ports, project, signal));
      const { names, complete } = yield* promised((signal) => checkout.earlierNames(address.path, signal));
      const chapters = storyOf(store.read, repository, address.path, names);
      if (!complete) partial.push("Not all of git's history was searched for earlier names of this file.");
      if (chapters.length > MOST_CHAPTERS)
        partial.push(`These are the latest ${MOST_CHAPTERS} of ${chapters.length} changes.`);
      return { chapters: chapters.slice(-MOST_CHAPTERS), partial };
    }),

    getFileChange: Effect.fnUntraced(function* (address) {
      const located = yield* locate(ports, address);
      const { patchId, ...change } = yield* findChange(ports, located, address);
      const explanation = store.read.stories.explanation(address.projectId, patchId) ?? null;
      return { ...change, explanation, budget: explanationBudget(ports, located.project).view };
    }),

    explainFileChange: Effect.fnUntraced(function* ({ projectId, repositoryId, path, runId, ...options }) {
      const located = yield* locate(ports, { projectId, repositoryId, path });
      const change = yield* findChange(ports, located, { runId, path });
      const [why = "No line of text was changed."] = change.partial;
      if (!change.hunks)
        return yield* Effect.fail(refuse("nothing_to_explain", `There is no patch to explain. ${why}`));
      const answer = explain(located, change, options);
      return async function* (signal) {
        yield await Effect.runPromise(answer, { signal });
      };
    }),
  };
};
