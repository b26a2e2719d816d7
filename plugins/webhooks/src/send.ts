import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { type ConnectionContext, type OutgoingMessage, type ServiceError, serviceFailure } from "railyard/plugin";
import { lookupFor } from "./address.ts";
import type { Config } from "./config.ts";
import { type News, newsOf } from "./news.ts";
import { forSlack } from "./slack.ts";
import { topicOf } from "./topics.ts";

const ANSWER_SECONDS = 15;
const MAX_ANSWER_CHARACTERS = 1000;

/** As Standard Webhooks has it, whose libraries take a secret in base64 after `whsec_`. */
function signed(id: string, body: string, secret: string | undefined) {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const headers = { "webhook-id": id, "webhook-timestamp": timestamp };
  if (secret === undefined) return headers;
  const key = secret.startsWith("whsec_") ? Buffer.from(secret.slice("whsec_".length), "base64") : secret;
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  return { ...headers, "webhook-signature": `v1,${signature}` };
}

async function exchange(id: string, body: string, { config, signal }: ConnectionContext<Config>) {
  const url = new URL(config.url);
  const request = (url.protocol === "https:" ? https : http).request(url, {
    method: "POST",
    headers: { "content-type": "application/json", "user-agent": "railyard", ...signed(id, body, config.secret) },
    lookup: lookupFor(config),
    agent: false,
    timeout: ANSWER_SECONDS * 1000,
    signal,
  });
  request.on("timeout", () => request.destroy(new Error(`no answer in ${ANSWER_SECONDS} seconds`)));
  // An error after the answer has begun is heard through that.
  request.on("error", () => {});
  const [response] = (await once(request.end(body), "response")) as [IncomingMessage];
  let text = "";
  for await (const chunk of response.setEncoding("utf8"))
    if ((text += String(chunk)).length > MAX_ANSWER_CHARACTERS) break;
  const asked = response.headers["retry-after"];
  return { status: response.statusCode ?? 0, headers: new Headers(asked ? { "retry-after": asked } : {}), text };
}

async function post(id: string, news: News, context: ConnectionContext<Config>) {
  const { url, format } = context.config;
  const service = new URL(url).host;
  const answer = await exchange(id, JSON.stringify(format === "slack" ? forSlack(news) : news), context).catch(
    (error: ServiceError & { code?: string }) => {
      throw error.kind ? error : new Error(`${service} could not be reached: ${error.code ?? error.message}.`);
    },
  );
  if (answer.status >= 300) throw serviceFailure({ service, loginRemedy: "Check its url and its secret." }, answer);
  return `${service} answered ${answer.status}.`;
}

export const send = async ({ id, event }: OutgoingMessage, context: ConnectionContext<Config>) =>
  post(id, await newsOf(topicOf(event) ?? event.type, event, context.railyard), context);

export const sendTest = (context: ConnectionContext<Config>) =>
  post(
    `test_${randomUUID()}`,
    {
      type: "test",
      timestamp: new Date().toISOString(),
      project: null,
      summary: "Railyard can reach this webhook.",
      data: {},
    },
    context,
  );
