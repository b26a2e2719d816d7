/** What a model might answer about one idea, by role. */
export const written = {
  "spec-writer": {
    title: "Save a cart for later",
    problem: "A cart is lost when its tab is closed.",
    solution: "Store it with `saveCart` in `src/cart.js`, and restore it at the next visit.",
    outOfScope: ["Sharing a cart"],
    criteria: ["A saved cart comes back with the same items", "Restoring is fast"],
    labels: ["cart"],
  },
  "contract-writer": {
    names: [{ kind: "function", name: "saveCart", meaning: "Stores a cart" }],
    shapes: [{ name: "SavedCart", shape: "{ items: Item[], savedAt: string }" }],
    transitions: [{ from: "open", to: "saved", when: "the tab is closed" }],
    invariants: ["A customer has at most one saved cart"],
    files: [{ path: "src/cart.js", action: "extend", reason: "Holds saveCart" }],
  },
  "spec-splitter": {
    children: [
      { title: "Restore a saved cart", description: "At the next visit.", criteria: ["It has 2 items"], needs: [2] },
      { title: "Store a cart", description: "With `saveCart`.", criteria: ["It is stored once"], needs: [] },
      { title: "Expire saved carts", description: "Each night.", criteria: ["It is gone on day 31"], needs: [2] },
    ],
  },
  "spec-editor": {
    title: "Save a cart for 30 days",
    description:
      "## Problem\n\nA cart is lost when its tab is closed.\n\n## Solution\n\nStore it with `saveCart` in `src/cart.js`, and restore it at the next visit.\n\n## Out of scope\n\n- Sharing a cart",
    criteria: ["A saved cart comes back with the same items", "Restoring takes under 200 ms"],
    summary: "Limited it to 30 days, and gave the speed a number.",
  },
};

/** For the scripted provider. */
export const writingScript = Object.fromEntries(
  Object.entries(written).map(([role, reply]) => [role, [{ text: `Here it is:\n${JSON.stringify(reply)}` }]]),
);

/** Waits until a writing no longer runs. */
export async function ended(api, begun) {
  const { projectId, id: writingId } = await begun;
  let last;
  for await (const writing of api.watchWriting({ projectId, writingId })) last = writing;
  return last;
}
