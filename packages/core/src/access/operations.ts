import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { tokenViewSchema } from "./token.ts";

const withSecret = tokenViewSchema.extend({ secret: z.string() });

export const accessOperations = {
  listTokens: defineOperation({
    summary: "The named tokens and the browsers that are signed in, oldest first",
    tier: "admin",
    method: "GET",
    path: "/tokens",
    input: z.object({}),
    output: z.object({ tokens: z.array(tokenViewSchema) }),
    errors: [],
  }),
  createToken: defineOperation({
    summary: "Make a bearer token with exactly these tiers. Its secret is shown only here",
    tier: "admin",
    method: "POST",
    path: "/tokens",
    status: 201,
    input: z.strictObject({
      name: z
        .string()
        .trim()
        .min(1)
        .max(100)
        .regex(/^\P{Cc}*$/u, "must be one line of text"),
      tiers: tokenViewSchema.shape.tiers.min(1),
      /** An agent's token cannot have `admin`, approves nothing, and can only ask for a delivery to be accepted. */
      agent: z.boolean().default(false),
    }),
    output: withSecret,
    errors: [],
  }),
  setTokenTiers: defineOperation({
    summary: "Give a token exactly these tiers, from its next call",
    tier: "admin",
    method: "PUT",
    path: "/tokens/:tokenId/tiers",
    input: z.strictObject({ tokenId: z.string(), tiers: tokenViewSchema.shape.tiers.min(1) }),
    output: tokenViewSchema,
    errors: ["token_not_found"],
  }),
  rotateToken: defineOperation({
    summary: "Revoke a token, and make one with its name and tiers. The new secret is shown only here",
    tier: "admin",
    method: "POST",
    path: "/tokens/:tokenId/rotation",
    status: 201,
    input: z.strictObject({ tokenId: z.string() }),
    output: withSecret,
    errors: ["token_not_found"],
  }),
  revokeToken: defineOperation({
    summary: "Revoke a token or a session, and end its open streams",
    tier: "admin",
    method: "DELETE",
    path: "/tokens/:tokenId",
    input: z.object({ tokenId: z.string() }),
    output: z.object({ revoked: z.string() }),
    errors: ["token_not_found"],
  }),
  createSignInLink: defineOperation({
    summary: "Make a link that signs one browser in, with all tiers, within five minutes",
    tier: "admin",
    method: "POST",
    path: "/sign-in-links",
    status: 201,
    input: z.strictObject({}),
    output: z.object({ path: z.string(), expiresAt: z.string() }),
    errors: [],
  }),
};
