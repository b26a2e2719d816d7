// OTLP's JSON encoding: ids in hexadecimal, enums as numbers, and 64-bit integers as text.
import { createHash } from "node:crypto";

export type Attributes = Record<string, string | number | boolean | { double: number } | null | undefined>;

export interface Span {
  /** Railyard's own ids. The same ones give the same span in every try, and after a restart. */
  trace: string;
  id: string;
  parent: string | null;
  name: string;
  isClient?: boolean;
  from: string;
  to: string;
  /** The code of what went wrong. */
  error: string | null;
  attributes: Attributes;
}

/** One measurement: of a histogram if it has `bounds`, and otherwise of a counter. */
export interface Point {
  name: string;
  unit: string;
  value: number;
  bounds?: readonly number[];
  attributes: Attributes;
}

const [INTERNAL, CLIENT] = [1, 3];
const ERROR = 2;
const DELTA = 1;

const hex = (id: string, bytes: number) =>
  createHash("sha256")
    .update(id)
    .digest("hex")
    .slice(0, 2 * bytes);

export const nanoseconds = (time: string) => BigInt(Date.parse(time)) * 1_000_000n;

function valueOf(value: NonNullable<Attributes[string]>) {
  if (typeof value === "object") return { doubleValue: value.double };
  if (typeof value === "number") return { intValue: String(value) };
  return typeof value === "string" ? { stringValue: value } : { boolValue: value };
}

export const encodeAttributes = (attributes: Attributes) =>
  Object.entries(attributes).flatMap(([key, value]) =>
    value === null || value === undefined ? [] : { key, value: valueOf(value) },
  );

export const encodeSpan = ({ trace, id, parent, name, isClient, from, to, error, attributes }: Span) => ({
  traceId: hex(trace, 16),
  spanId: hex(id, 8),
  parentSpanId: parent === null ? undefined : hex(parent, 8),
  name,
  kind: isClient ? CLIENT : INTERNAL,
  startTimeUnixNano: String(nanoseconds(from)),
  endTimeUnixNano: String(nanoseconds(to)),
  attributes: encodeAttributes({ ...attributes, "error.type": error }),
  status: error === null ? {} : { code: ERROR },
});

function encodePoint({ value, bounds, attributes }: Point, at: bigint) {
  const point = {
    attributes: encodeAttributes(attributes),
    startTimeUnixNano: String(at - 1n),
    timeUnixNano: String(at),
  };
  if (!bounds) return { ...point, asDouble: value };
  const bucket = bounds.filter((bound) => bound < value).length;
  const bucketCounts = [...bounds, Infinity].map((_, index) => (index === bucket ? "1" : "0"));
  return { ...point, count: "1", sum: value, min: value, max: value, explicitBounds: bounds, bucketCounts };
}

export const encodeMetrics = (points: readonly Point[], at: bigint) =>
  [...new Map(points.map((point) => [point.name, point])).values()].map(({ name, unit, bounds }) => {
    const dataPoints = points.filter((point) => point.name === name).map((point) => encodePoint(point, at));
    const data = { dataPoints, aggregationTemporality: DELTA };
    return bounds ? { name, unit, histogram: data } : { name, unit, sum: { ...data, isMonotonic: true } };
  });
