import type { z } from "zod";
import type { ErrorCode } from "../errors.ts";

export const tiers = ["read", "write", "spend", "destructive", "admin"] as const;
export type Tier = (typeof tiers)[number];

/** An operation, as data. Its name is its key in the catalog. */
export interface Operation {
  summary: string;
  tier: Tier;
  /** Values of the input's `action` that need a further tier. */
  actionTiers?: Readonly<Record<string, Tier>>;
  /** Input fields that name a command or change a limit: giving one needs the `admin` tier. */
  adminFields?: readonly string[];
  /** Who alone may call it: no agent, only a mission's assistant, or only a worker, whatever the tier. */
  onlyFor?: "people" | "missions" | "workers";
  /** Input fields that approve something, which no agent may give. */
  approvals?: readonly string[];
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Below `/api`. Each `:name` is a field of the input. */
  path: string;
  /** The HTTP status of a success, if not 200. */
  status?: 201 | 202;
  input: z.ZodObject;
  /** For a stream, one item. Items with a numeric `id` can be resumed through the input's `after`. */
  output: z.ZodType;
  stream?: true;
  errors: readonly ErrorCode[];
  /** Answers a malformed input, in place of `invalid_request`. */
  invalidInput?: ErrorCode;
}

export const defineOperation = <const Definition extends Operation>(definition: Definition) => definition;

export interface CallOptions {
  signal?: AbortSignal;
}

type Arguments<Input> =
  Record<string, never> extends Input ? [input?: Input, options?: CallOptions] : [input: Input, options?: CallOptions];

/** The methods that a set of operations gives to the library and to the HTTP client. */
export type Methods<Definitions extends Record<string, Operation>> = {
  [Name in keyof Definitions]: (
    ...call: Arguments<z.input<Definitions[Name]["input"]>>
  ) => Definitions[Name] extends { stream: true }
    ? AsyncIterable<z.output<Definitions[Name]["output"]>>
    : Promise<z.output<Definitions[Name]["output"]>>;
};

export interface Caller {
  tiers: readonly Tier[];
  /** The name of the worker whose token it has. */
  worker?: string;
  /** Set where a model makes the call. It never has `admin`, and approves nothing. */
  agent?: {
    name: string;
    /** The mission whose turn this is. It reaches only that mission's project. */
    mission?: {
      id: string;
      projectId: string;
      /** The variables and the sandbox mode of the user's shell, for each operation that takes them. */
      shell?: Record<string, unknown>;
    };
  };
}

export const owner: Caller = { tiers };

/** Validates, authorises and runs one operation. A stream resolves to an async iterable. Rejects only with refusals. */
export type Invoke = (name: string, input: unknown, caller: Caller, options?: CallOptions) => Promise<unknown>;
