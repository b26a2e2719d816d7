import { isPlaceholder, looksGenerated, looksLikeKey } from "./randomness.ts";

/** A likely credential, and where in a text it begins. `value` is on one line, and must never be stored or shown. */
export interface Match {
  kind: string;
  value: string;
  index: number;
}

/** Credentials that say what they are by a prefix. Every repeat is bounded, so that a search takes linear time. */
const TOKENS: [kind: string, format: RegExp][] = [
  ["an AWS access key", /A[KS]IA[A-Z2-7]{16}/],
  ["a GitHub token", /gh[pousr]_[A-Za-z\d]{36,251}|github_pat_\w{82}/],
  ["a GitLab token", /gl(?:pat|dt|rt|ptt)-[\w-]{20,300}/],
  ["an Anthropic key", /sk-ant-[a-z]{3,5}\d\d-[\w-]{32,200}/],
  ["an OpenAI key", /sk-(?:proj|svcacct|admin)-[\w-]{40,250}|sk-[A-Za-z\d]{48}/],
  ["an OpenRouter key", /sk-or-v1-[a-f\d]{64}/],
  ["a Google API key", /AIza[\w-]{35}/],
  ["a Google OAuth secret", /GOCSPX-[\w-]{28}/],
  ["a Slack token", /xox[abeprs]-\d{1,15}-[A-Za-z\d-]{20,200}|xapp-\d-[A-Za-z\d-]{30,200}/],
  ["a Slack webhook", /hooks\.slack\.com\/services\/T\w{8,12}\/B\w{8,12}\/\w{24}/],
  ["a live Stripe key", /[sr]k_live_[A-Za-z\d]{24,247}/],
  ["an npm token", /npm_[A-Za-z\d]{36}/],
  ["a PyPI token", /pypi-AgE[\w-]{80,1000}/],
  ["a Hugging Face token", /hf_[A-Za-z]{34}/],
  ["a SendGrid key", /SG\.[\w-]{22}\.[\w-]{43}/],
  ["a DigitalOcean token", /do[opr]_v1_[a-f\d]{64}/],
  ["a Shopify token", /shp(?:at|ca|pa|ss)_[a-f\d]{32}/],
  ["a Docker Hub token", /dckr_pat_[\w-]{27,100}/],
  ["an age key", /AGE-SECRET-KEY-1[A-Z\d]{58}/],
];

/** A token stands apart from letters and digits, though it may follow an escape such as `\n`. */
const tokenPatterns = TOKENS.map(
  ([kind, { source }]) =>
    [kind, new RegExp(`(?:(?<![A-Za-z\\d])|(?<=\\\\[nrt]))(?:${source})(?![A-Za-z\\d])`, "g")] as const,
);

const KEY_HEADER = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
const LONGEST_KEY = 16_000;
const ADDRESS = /:\/\/[^\s:/@"']{0,100}:([^\s/@"'`<>{}$]{10,200})@([\w.-]{1,200})/g;
const LOCAL_HOST = /^(?:localhost|127\.[\d.]+|[\w-]+)$|(?:^|\.)(?:example(?:\.\w+)?|test|local|invalid)$/;
const ASSIGNMENT =
  /(?:secret|token|passw(?:or)?d|(?:api|access|account|secret|private)[_-]?key)["']?[ \t]{0,4}(?::=|=>|[:=])[ \t]{0,4}["'`]?([\w+/=.~-]{24,200})(?![\w+/=.~(-])/gi;

/** Each private key, with the lines of its body. Code that only mentions a key's header has none. */
export const privateKeysIn = (text: string) =>
  [...text.matchAll(KEY_HEADER)].flatMap(({ index, 0: header }) => {
    const [body = ""] = text.slice(index + header.length, index + LONGEST_KEY).split("-----", 1);
    const lines = body.replaceAll("\\n", "\n").match(/[A-Za-z\d+/]{40,}/g) ?? [];
    return lines.length > 0 && /[A-Za-z\d+/]{40}/.test(body.slice(0, 300)) ? [{ index, lines }] : [];
  });

/** What is a credential by its form alone. */
export const tokensIn = (text: string): Match[] => [
  ...tokenPatterns.flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)]
      .filter(([value]) => !isPlaceholder(value))
      .map(({ 0: value, index }) => ({ kind, value, index })),
  ),
  // All keys of one type begin alike, so a key is known by its middle.
  ...privateKeysIn(text).map(({ index, lines }) => ({
    kind: "a private key",
    value: lines[lines.length >> 1] ?? "",
    index,
  })),
];

/** What is a credential by the text around it. These are less certain. */
export const credentialsByContext = (text: string): Match[] =>
  [
    ...[...text.matchAll(ADDRESS)]
      .filter(([, password = "", host = ""]) => !LOCAL_HOST.test(host) && looksGenerated(password.repeat(2)))
      .map(({ 1: value = "", index }) => ({ kind: "a password in a URL", value, index })),
    ...[...text.matchAll(ASSIGNMENT)]
      .filter(([, value = ""]) => looksLikeKey(value))
      .map(({ 1: value = "", index }) => ({ kind: "a random value with a secret's name", value, index })),
  ].filter(({ value }) => !isPlaceholder(value));
