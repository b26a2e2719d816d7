/** A definition from `{ id: [kind, config, { outcome: to }] }`, with a start that leads to the first, and the ends `done` and `failed` where named. */
export function loopOf(steps, fields = {}) {
  const edges = Object.entries(steps).flatMap(([from, [, , routes = {}]]) =>
    Object.entries(routes).map(([on, to]) => ({ from, on, to })),
  );
  const ends = Object.entries({ done: "success", failed: "failure" })
    .filter(([id]) => edges.some(({ to }) => to === id))
    .map(([id, outcome]) => ({ id, kind: "end", config: { outcome } }));
  return {
    name: "Mine",
    steps: [
      { id: "start", kind: "start", config: {} },
      ...Object.entries(steps).map(([id, [kind, config]]) => ({ id, kind, config })),
      ...ends,
    ],
    edges: [{ from: "start", on: "ready", to: Object.keys(steps)[0] }, ...edges],
    ...fields,
  };
}

export async function publish(railyard, definition, id = "mine") {
  await railyard.createLoop({ id, definition });
  await railyard.publishLoop({ loopId: id });
  return id;
}

export const shell = (run, passed = "done", failed = "failed") => ["shell", { run }, { passed, failed }];
export const agent = (role, next, prompt = "{{spec}}") => ["agent", { role, prompt }, { done: next }];

/** Two writers side by side. */
export const twoBranches = (after = { merged: "done", conflicted: "failed", failed: "failed" }) => ({
  split: ["parallel", { branches: ["left", "right"] }, { left: "code", right: "docs" }],
  code: agent("coder", "join"),
  docs: agent("writer", "join"),
  join: ["join", {}, after],
});
