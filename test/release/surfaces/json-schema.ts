const literal = (value) => (typeof value === "string" ? `'${value}'` : String(value));
const bound = (value) => (value === undefined || Math.abs(value) === Number.MAX_SAFE_INTEGER ? "" : value);
const range = (least, most) => (least === "" && most === "" ? "" : ` ${least}..${most}`);

/** One shape for all of them. */
export function anyOf(shapes) {
  const all = [...new Map(shapes.flat().map((one) => [JSON.stringify(one), one])).values()];
  return all.length === 1 ? all[0] : all;
}

/** The defaults of an object's own fields, as an entry holds them. */
export function defaultsOf({ properties = {} }) {
  const given = Object.entries(properties).flatMap(([name, one]) => ("default" in one ? [[name, one.default]] : []));
  return given.length > 0 ? { defaults: Object.fromEntries(given) } : {};
}

/**
 * Turns JSON Schemas into shapes, and puts the `components` that they name into `types`. Only what Railyard takes keeps
 * its bounds and patterns.
 */
export function shapeReader(components = {}, types = {}) {
  function limits(schema) {
    const { minLength, minimum, exclusiveMinimum: above, maxLength, maximum, exclusiveMaximum, format } = schema;
    const least =
      above === undefined ? bound(minLength ?? minimum) : schema.type === "integer" ? above + 1 : `>${above}`;
    const pattern = format ?? schema.pattern;
    return range(least, bound(maxLength ?? maximum ?? exclusiveMaximum)) + (pattern ? ` ${pattern}` : "");
  }

  function shapeOf(schema, direction) {
    const inner = (one) => shapeOf(one, direction);
    const { $ref, type, required = [], properties = {}, additionalProperties: others } = schema;
    if ($ref) {
      const name = $ref.split("/").at(-1);
      if (!(name in types)) {
        types[name] = "unknown";
        types[name] = inner(components[name]);
      }
      return `#${name}`;
    }
    if (schema.allOf?.length === 1) return inner(schema.allOf[0]);
    if (schema.anyOf ?? schema.oneOf) return anyOf((schema.anyOf ?? schema.oneOf).map(inner));
    if ("const" in schema) return literal(schema.const);
    if (schema.enum) return anyOf(schema.enum.map(literal));
    if (Array.isArray(type)) return anyOf(type.map((one) => inner({ ...schema, type: one })));
    if (type === "array") {
      const size = direction === "takes" && range(bound(schema.minItems), bound(schema.maxItems));
      return {
        "[]": anyOf((schema.prefixItems ?? [schema.items ?? {}]).map(inner)),
        ...(size && { "(size)": `integer${size}` }),
      };
    }
    if (type === "object") {
      const fields = Object.entries(properties).map(([name, one]) => [
        name + (required.includes(name) ? "" : "?"),
        inner(one),
      ]);
      return { ...Object.fromEntries(fields), ...(others && { "*?": inner(others) }) };
    }
    if (type === undefined) return "unknown";
    return direction === "takes" && type !== "null" ? type + limits(schema) : type;
  }

  return { shapeOf, types };
}
