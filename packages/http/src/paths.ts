import type { Operation } from "@railyard/core/api";

const PARAMETER = /:(\w+)/g;

export const pathParameters = (path: string) => [...path.matchAll(PARAMETER)].map(([, name = ""]) => name);

export const fillPath = (path: string, valueOf: (name: string) => string) =>
  `/api${path.replace(PARAMETER, (_, name: string) => valueOf(name))}`;

/** The other methods take their input from the query. */
export const hasBody = ({ method }: Operation) => method !== "GET" && method !== "DELETE";
