const WIDTH = 160;
/** A shorter shape reads better where it is used. */
const NAMED_FROM = 160;

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** Gives each large shape that occurs more than once a name: the one that it has, or else that of its first place. */
function condensed({ entries, types }) {
  const uses = new Map();
  const names = new Map(Object.entries(types).map(([name, shape]) => [JSON.stringify(shape), name]));
  const shapesOf = (entry) => ["takes", "gives"].filter((key) => key in entry);

  function count(shape) {
    if (typeof shape === "string") return;
    const text = JSON.stringify(shape);
    uses.set(text, (uses.get(text) ?? 0) + 1);
    if (uses.get(text) === 1) Object.values(shape).forEach(count);
  }
  for (const shape of Object.values(types)) count(shape);
  for (const entry of Object.values(entries)) for (const key of shapesOf(entry)) count(entry[key]);

  const shared = {};
  function inside(shape, place) {
    if (typeof shape === "string") return shape;
    if (Array.isArray(shape)) return shape.map((one, index) => named(one, `${place}|${index + 1}`));
    return mapValues(shape, (one, key) => named(one, `${place}.${key.replace(/\?$/, "")}`));
  }
  function named(shape, place) {
    const text = JSON.stringify(shape);
    if (text.length < NAMED_FROM || !(uses.get(text) > 1)) return inside(shape, place);
    if (!names.has(text)) {
      names.set(text, place);
      shared[place] = inside(shape, place);
    }
    return `#${names.get(text)}`;
  }

  const own = mapValues(types, inside);
  return {
    entries: mapValues(entries, (entry, name) =>
      mapValues(entry, (value, key) => (shapesOf(entry).includes(key) ? named(value, `${name}.${key}`) : value)),
    ),
    types: { ...own, ...shared },
  };
}

/** JSON in which whatever fits on a line takes one, and a long list of words fills its lines. */
function printed(value, indent = "") {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const [open, close] = isList ? "[]" : "{}";
  const items = Object.entries(value).map(
    ([key, one]) => (isList ? "" : `${JSON.stringify(key)}: `) + printed(one, inner),
  );
  const line = open + items.join(", ") + close;
  if (!line.includes("\n") && inner.length + line.length <= WIDTH) return line;
  const isWords = isList && value.every((one) => typeof one === "string");
  const lines = [];
  for (const item of items)
    if (isWords && lines.at(-1)?.length + item.length < WIDTH - inner.length) lines.push(`${lines.pop()}, ${item}`);
    else lines.push(item);
  return `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** A surface as it is committed. */
export const snapshotOf = (surface) => `${printed(condensed(surface))}\n`;
