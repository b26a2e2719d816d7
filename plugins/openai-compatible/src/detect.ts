import type { Billing, Detection, DetectionContext } from "railyard/plugin";
import { Failure } from "./failure.ts";
import type { Options } from "./options.ts";
import { type Server, serverOf, SETTINGS } from "./server.ts";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export const billingOf = ({ base, hasKey }: Pick<Server, "base" | "hasKey">): Billing =>
  hasKey ? "api" : LOOPBACK.test(new URL(base).hostname) ? "free" : "unknown";

export async function detect({ options, env, signal }: DetectionContext<Options>): Promise<Detection> {
  let server: Server | undefined;
  try {
    server = serverOf(options, env);
    return { ready: true, version: null, billing: billingOf(server), models: await server.models(signal) };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (!server) return { ready: false, message: error.message };
    const remedy =
      error.kind === "login"
        ? `Name the variable that holds a valid key in ${SETTINGS}.keyVariable.`
        : `Start the server, or correct ${SETTINGS}.baseUrl, which usually ends in /v1.`;
    return {
      ready: false,
      message: `The server at ${server.base} did not list its models: ${error.message}. ${remedy}`,
    };
  }
}
