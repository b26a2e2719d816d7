// A surface is `{ entries, types }`. An entry has the shapes that it `takes` and `gives`, its `errors`, the `defaults` of
// its input, and facts that must stay as they are, such as its route. A shape is one of:
//
//   "string 1..200 ^\w+$"              a kind, with its bounds and its pattern if it has them
//   "'draft'", "3", "true"             that very value
//   "#Run"                             the shape of that name in `types`
//   ["string", "null"]                 any of them
//   { "id": …, "name?": …, "*?": … }   an object: a field, an optional one, and all others
//   { "[]": …, "(size)": … }           a list
//   { "()": { "1": … }, "=>": … }      a function, by its parameters and its result
//   { "<Promise>": … }                 a wrapper

const OPPOSITE = { takes: "gives", gives: "takes" };
const isObject = (shape) => typeof shape === "object";

function kindOf(shape) {
  if (isObject(shape)) return Object.keys(shape).find((key) => /^(\[\]|\(\)|<.*>)$/.test(key)) ?? "object";
  if (shape.startsWith("'")) return "string";
  if (shape === "true" || shape === "false") return "boolean";
  return /^-?\d/.test(shape) ? "integer" : shape.split(" ")[0];
}

const isLiteral = (atom) => /^('|-?\d|true$|false$)/.test(atom);
const includesKind = (wider, kind) => wider === kind || (wider === "number" && kind === "integer");

function limitsOf(atom) {
  const [, above, least, most, pattern] = /^\S+(?: (>?)(\S*?)\.\.(\S*))?(?: (.*))?$/s.exec(atom);
  return { least: Number(least || -Infinity) + (above ? 1e-9 : 0), most: Number(most || Infinity), pattern };
}

/** Whether every value of the second atom is one of the first. Patterns cannot be compared, so one may only go. */
function includes(wider, atom) {
  if (wider === atom) return true;
  if (isLiteral(wider) || !includesKind(kindOf(wider), kindOf(atom))) return false;
  if (isLiteral(atom)) return !wider.includes(" ");
  const [outer, inner] = [limitsOf(wider), limitsOf(atom)];
  return outer.least <= inner.least && outer.most >= inner.most && [undefined, inner.pattern].includes(outer.pattern);
}

const alternativesOf = (shape, types) =>
  [shape]
    .flat()
    .flatMap((one) => (!isObject(one) && one.startsWith("#") ? alternativesOf(types[one.slice(1)], types) : one));

const fieldsOf = (object) =>
  new Map(
    Object.entries(object)
      .filter(([key]) => key !== "(size)")
      .map(([key, shape]) => [key.replace(/\?$/, ""), { shape, isOptional: key.endsWith("?") }]),
  );

const WORDS = { "[]": "a list", "()": "a function", object: "an object" };
const describe = (shape) => (isObject(shape) ? (WORDS[kindOf(shape)] ?? kindOf(shape)) : shape);
const below = (step, found) => found.map((problem) => step + problem);

/** Compares shapes of two surfaces. `direction` says whether Railyard takes the values or gives them. */
function comparer(oldTypes, newTypes) {
  const compared = { takes: new Map(), gives: new Map() };

  function fieldBreaks(old, now, direction) {
    const [oldFields, newFields] = [fieldsOf(old), fieldsOf(now)];
    const found = [...oldFields].flatMap(([name, was]) => {
      const field = newFields.get(name);
      const step = /^[\w*-]/.test(name) ? `.${name}` : name;
      if (!field) return `${step} is gone`;
      if (direction === "takes" && was.isOptional && !field.isOptional) return `${step} is now required`;
      if (direction === "gives" && !was.isOptional && field.isOptional) return `${step} may now be missing`;
      return below(step, shapeBreaks(was.shape, field.shape, name === "()" ? OPPOSITE[direction] : direction));
    });
    if (direction === "gives") return found;
    for (const [name, { isOptional }] of newFields)
      if (!isOptional && !oldFields.has(name)) found.push(`.${name} is new and required`);
    if (!includes(now["(size)"] ?? "integer", old["(size)"] ?? "integer"))
      found.push(" has tighter bounds on its size");
    return found;
  }

  /** Each pair is compared once, which also ends recursive types. */
  function objectBreaks(old, now, direction) {
    const known = compared[direction].get(old) ?? new Map();
    compared[direction].set(old, known);
    if (!known.has(now)) known.set(now, []).set(now, fieldBreaks(old, now, direction));
    return known.get(now);
  }

  function shapeBreaks(oldShape, newShape, direction) {
    const [olds, news] = [alternativesOf(oldShape, oldTypes), alternativesOf(newShape, newTypes)];
    if ((direction === "takes" ? news : olds).includes("unknown")) return [];
    const lost = olds.flatMap((old) => {
      if (direction === "gives" && (old === "null" || old === "undefined")) return [];
      const kindred = news.filter((now) => isObject(now) && kindOf(now) === kindOf(old));
      if (!isObject(old) && news.some((now) => !isObject(now) && includes(now, old))) return [];
      if (!isObject(old) || kindred.length === 0) return ` is no longer ${describe(old)}`;
      const each = kindred.map((now) => objectBreaks(old, now, direction));
      // Only what had variants may get more.
      if (direction === "gives" && olds.filter(isObject).length === 1) return each.flat();
      return each.reduce((best, one) => (one.length < best.length ? one : best));
    });
    if (direction === "takes") return lost;
    const isForeseen = (now) =>
      olds.some(
        (old) =>
          includesKind(kindOf(old), kindOf(now)) &&
          (isObject(old) || isObject(now) || isLiteral(now) || !isLiteral(old)),
      );
    return [...lost, ...news.filter((now) => !isForeseen(now)).map((now) => ` may now be ${describe(now)}`)];
  }

  return shapeBreaks;
}

/** What a program that was written against the `old` surface would trip over in the new one. */
export function breaksBetween(old, now) {
  const shapeBreaks = comparer(old.types, now.types);
  const differs = (was, is) => JSON.stringify(was) !== JSON.stringify(is);
  const change = (was, is) => `was ${JSON.stringify(was)}, and is ${JSON.stringify(is) ?? "gone"}`;

  function factBreaks(key, was, is) {
    if (key === "errors") return was.filter((code) => !is?.includes(code)).map((code) => `${code} is gone`);
    if (key === "defaults")
      return Object.entries(was).flatMap(([field, value]) =>
        differs(value, is?.[field]) ? `the default of ${field} ${change(value, is?.[field])}` : [],
      );
    if (key in OPPOSITE && is !== undefined) return below(key, shapeBreaks(was, is, key));
    return differs(was, is) ? [`${key} ${change(was, is)}`] : [];
  }

  return Object.entries(old.entries).flatMap(([name, entry]) =>
    Object.hasOwn(now.entries, name)
      ? Object.entries(entry).flatMap(([key, was]) => below(`${name}: `, factBreaks(key, was, now.entries[name][key])))
      : `${name} is gone`,
  );
}
