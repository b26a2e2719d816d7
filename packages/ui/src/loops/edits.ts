import { type Definition, STEP_ID } from "@railyard/core/api";

export type Step = Definition["steps"][number];
export type Edge = Definition["edges"][number];
export type Point = NonNullable<Step["at"]>;

const sortKeys = (_key: string, value: unknown) =>
  typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => a.localeCompare(b)))
    : value;

/** Whether two values would be stored alike, whatever the order of their keys. */
export const isSame = (a: unknown, b: unknown) =>
  a === b || JSON.stringify(a, sortKeys) === JSON.stringify(b, sortKeys);

/** An undefined value removes the field. */
export function withField(fields: Record<string, unknown>, name: string, value: unknown) {
  const { [name]: _old, ...others } = fields;
  return value === undefined ? others : { ...fields, [name]: value };
}

/** The server tells no two ids apart by their case. */
const isTaken = (steps: readonly Step[], id: string) =>
  steps.some((step) => step.id.toLowerCase() === id.toLowerCase());

// Steps are named by their index here, because an imported draft may have an id twice.

export const changeStep = (loop: Definition, index: number, fields: Partial<Omit<Step, "id">>): Definition => ({
  ...loop,
  steps: loop.steps.map((step, at) => (at === index ? { ...step, ...fields } : step)),
});

export const placeAll = (loop: Definition, places: readonly Point[]): Definition => ({
  ...loop,
  steps: loop.steps.map((step, index) => {
    const place = places[index];
    return place ? { ...step, at: { x: place.x, y: place.y } } : step;
  }),
});

/** Its id is made from its kind. */
export function addStep(loop: Definition, step: Omit<Step, "id">): Definition {
  const word = (step.kind.split(".").at(-1) ?? "").slice(0, 35);
  const stem = STEP_ID.test(word) ? word : "step";
  let id = stem;
  for (let number = 2; isTaken(loop.steps, id); number++) id = `${stem}-${number}`;
  return { ...loop, steps: [...loop.steps, { id, ...step }] };
}

export function removeStep(loop: Definition, index: number): Definition {
  const id = loop.steps[index]?.id;
  const steps = loop.steps.toSpliced(index, 1);
  const hasTwin = steps.some((step) => step.id === id);
  return { ...loop, steps, edges: loop.edges.filter(({ from, to }) => hasTwin || (from !== id && to !== id)) };
}

export function whyNotRename(loop: Definition, index: number, id: string) {
  if (!STEP_ID.test(id)) return "malformed";
  return isTaken(loop.steps.toSpliced(index, 1), id) ? "taken" : undefined;
}

/** A step's result is named between braces, or bare as the whole of a condition's value. */
const RESULT_TOKEN = /((?<!\\)\{\{\s*steps\.|^\s*steps\.(?=[^.]+\.\w+\s*$))([^.{}]+)(?=\.)/g;

/** Edges follow, and so do the tokens that name its results. */
export function renameStep(loop: Definition, index: number, id: string): Definition {
  const old = loop.steps[index]?.id;
  const steps = loop.steps.map((step, at) => (at === index ? { ...step, id } : step));
  if (steps.some((step) => step.id === old)) return { ...loop, steps };
  const follow = (name: string) => (name === old ? id : name);
  const inText = (_key: string, value: unknown) =>
    typeof value === "string"
      ? value.replace(RESULT_TOKEN, (_whole, before: string, name: string) => before + follow(name))
      : value;
  return {
    ...loop,
    steps: steps.map((step) => ({
      ...step,
      config: JSON.parse(JSON.stringify(step.config), inText) as Step["config"],
    })),
    edges: loop.edges.map(({ from, on, to }) => ({ from: follow(from), on, to: follow(to) })),
  };
}

/** An outcome has one edge, so this replaces what it had. Without a target, it is left with none. */
export function connect(loop: Definition, from: string, on: string, to: string | undefined): Definition {
  const isReplaced = (edge: Edge) => edge.from === from && edge.on === on;
  const at = loop.edges.findIndex(isReplaced);
  const others = loop.edges.filter((edge) => !isReplaced(edge));
  return { ...loop, edges: to ? others.toSpliced(at < 0 ? others.length : at, 0, { from, on, to }) : others };
}

export function removeEdge(loop: Definition, edge: Edge): Definition {
  const at = loop.edges.findLastIndex((other) => isSame(other, edge));
  return { ...loop, edges: loop.edges.filter((_edge, index) => index !== at) };
}
