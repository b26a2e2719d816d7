import { readFileSync } from "node:fs";
import { isAbsolute } from "node:path";
import { z } from "zod";

const file = z.string().refine(isAbsolute, "Give an absolute path");

/** The address and the namespace have no defaults here, because a worker's come from its invitation. */
export const settingsSchema = z
  .strictObject({
    address: z
      .string()
      .regex(/^[^\s/@]+:\d+$/, "Give it as host:port")
      .optional()
      .describe("Temporal's host and port. By default 127.0.0.1:7233, and on a worker the coordinator's"),
    namespace: z.string().min(1).optional().describe("By default `default`, and on a worker the coordinator's"),
    tls: z.boolean().optional().describe("On by default once a certificate, a server name or an API key is set"),
    tlsCaFile: file.optional().describe("The authority that signed the server's certificate, as PEM"),
    tlsCertFile: file.optional().describe("This machine's certificate, as PEM"),
    tlsKeyFile: file.optional().describe("That certificate's key, as PEM"),
    tlsServerName: z.string().min(1).optional().describe("The name in the server's certificate, if not its host's"),
    apiKeyFile: file.optional().describe("A file that holds the API key"),
    apiKeyVariable: z.string().min(1).optional().describe("The variable that holds the API key"),
  })
  .refine((given) => !given.tlsCertFile === !given.tlsKeyFile, "Set tlsCertFile and tlsKeyFile together")
  .refine((given) => !(given.apiKeyFile && given.apiKeyVariable), "Set apiKeyFile or apiKeyVariable, not both");
export type Settings = z.infer<typeof settingsSchema>;

export const placeSchema = z.object({ address: z.string(), namespace: z.string(), cluster: z.string() });
/** Where a cluster meets. It is the invitation's content, and so holds no secret. */
export type Place = z.infer<typeof placeSchema>;

export const placeOf = (settings: Settings, fallback: Place): Place => ({
  address: settings.address ?? fallback.address,
  namespace: settings.namespace ?? fallback.namespace,
  cluster: fallback.cluster,
});

function apiKeyOf({ apiKeyFile, apiKeyVariable }: Settings) {
  if (apiKeyFile) return readFileSync(apiKeyFile, "utf8").trim();
  if (!apiKeyVariable) return undefined;
  const key = process.env[apiKeyVariable];
  if (!key) throw new Error(`The variable ${apiKeyVariable}, which apiKeyVariable names, is not set`);
  return key;
}

/** Reads the files and the variable that the settings name. */
export function credentialsOf(settings: Settings) {
  const { tlsCaFile, tlsCertFile, tlsKeyFile, tlsServerName } = settings;
  const apiKey = apiKeyOf(settings);
  const isSecure = settings.tls ?? Boolean(tlsCaFile ?? tlsCertFile ?? tlsServerName ?? apiKey);
  const tls = isSecure && {
    serverNameOverride: tlsServerName,
    serverRootCACertificate: tlsCaFile ? readFileSync(tlsCaFile) : undefined,
    clientCertPair:
      tlsCertFile && tlsKeyFile ? { crt: readFileSync(tlsCertFile), key: readFileSync(tlsKeyFile) } : undefined,
  };
  return { apiKey, tls };
}
