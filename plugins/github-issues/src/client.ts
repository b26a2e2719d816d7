import {
  callService,
  type ConnectionContext,
  type IssueAddress,
  type ServiceFailure,
  type ServiceRequest,
} from "railyard/plugin";
import { apiOf, type Config } from "./config.ts";

export type Context = ConnectionContext<Config>;

const SECONDARY_REST_SECONDS = 60;

/** `path` follows `/repos/`, or is the address of a next page. */
export const call = (
  { config, signal }: Context,
  path: string | URL,
  method: ServiceRequest["method"] = "GET",
  json?: unknown,
) =>
  callService({
    service: "GitHub",
    loginRemedy: "Give the connection a new token.",
    url: path instanceof URL ? path : `${apiOf(config)}/repos/${path}`,
    headers: {
      accept: "application/vnd.github+json",
      authorization: `Bearer ${config.token}`,
      "x-github-api-version": "2022-11-28",
    },
    method,
    json,
    signal,
  }).catch((failure: ServiceFailure) => {
    // A secondary limit may come with no header that says so.
    if (failure.status !== 403 || failure.rateLimited || !/rate limit/i.test(failure.body ?? "")) throw failure;
    const message = `GitHub is limiting requests, for ${SECONDARY_REST_SECONDS} seconds.`;
    throw Object.assign(new Error(message), { retryAfterSeconds: SECONDARY_REST_SECONDS });
  });

/** A key is `OWNER/NAME#NUMBER`. */
export const pathOf = ({ key }: IssueAddress) => key.replace("#", "/issues/");

export const ifMissing = (failure: ServiceFailure) => {
  if (failure.status !== 404 && failure.status !== 410) throw failure;
  return null;
};

/** One by one, since setting the whole list would undo what others did meanwhile. */
export async function relabel(issue: IssueAddress, add: string[], remove: string[], context: Context) {
  for (const name of remove)
    await call(context, `${pathOf(issue)}/labels/${encodeURIComponent(name)}`, "DELETE").catch(ifMissing);
  if (add.length > 0) await call(context, `${pathOf(issue)}/labels`, "POST", { labels: add });
}
