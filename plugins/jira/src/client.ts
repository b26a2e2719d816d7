import {
  callService,
  type ConnectionContext,
  type ServiceFailure,
  serviceFailure,
  type ServiceRequest,
  shaped,
} from "railyard/plugin";
import { z } from "zod";
import { type Config, isCloud, siteOf } from "./config.ts";

export type Context = ConnectionContext<Config>;

const errorsSchema = z.object({
  errorMessages: z.array(z.string()).default([]),
  errors: z.record(z.string(), z.string()).default({}),
});

export function errorsIn({ body = "" }: ServiceFailure) {
  try {
    return errorsSchema.parse(JSON.parse(body));
  } catch {
    return errorsSchema.parse({});
  }
}

/** Jira serves a caller whose token has expired as an anonymous one, with an empty list or a 404, and says so only here. */
const wasTurnedAway = (headers: Headers | undefined) =>
  /AUTHENTICATED_FAILED|AUTHENTICATION_DENIED/.test(headers?.get("x-seraph-loginreason") ?? "") ||
  headers?.get("x-ausername") === "anonymous";

export async function call(
  { config, signal }: Context,
  path: string,
  method: ServiceRequest["method"] = "GET",
  json?: unknown,
) {
  const cloud = isCloud(config);
  const request = {
    service: "Jira",
    loginRemedy: cloud
      ? "Give the connection a new API token without scopes, with the email of its owner."
      : "Give the connection a new personal access token. Jira Cloud needs an email too.",
    url: `${siteOf(config)}/rest/api/${cloud ? 3 : 2}/${path}`,
    headers: {
      authorization: cloud
        ? `Basic ${Buffer.from(`${config.email}:${config.token}`).toString("base64")}`
        : `Bearer ${config.token}`,
    },
  };
  const refused = () => serviceFailure(request, { status: 401, headers: new Headers(), text: "" });
  const answer = await callService({ ...request, method, json, signal }).catch((failure: ServiceFailure) => {
    if (failure.kind === "final" && wasTurnedAway(failure.headers)) throw refused();
    // Another change to the issue was under way.
    if (failure.status === 409) delete failure.kind;
    const { errorMessages, errors } = errorsIn(failure);
    const said = [...errorMessages, ...Object.entries(errors).map(([field, why]) => `${field}: ${why}`)].join(" ");
    throw said && failure.kind === "final"
      ? Object.assign(failure, { message: `Jira answered ${failure.status}: ${said}` })
      : failure;
  });
  if (wasTurnedAway(answer.headers)) throw refused();
  return answer;
}

export const read = async <Value>(schema: z.ZodType<Value>, ...request: Parameters<typeof call>) =>
  shaped("Jira", schema, await call(...request));
