import { z } from "zod";
import { MAX_TITLE_CHARACTERS, type Spec } from "../specs/spec.ts";

export const words = (most: number) => z.string().trim().min(1).max(most);
export const titleSchema = words(MAX_TITLE_CHARACTERS);
export const criteriaSchema = z.array(words(4000)).max(200);

export const asCriteria = (texts: readonly string[]) => [...new Set(texts)].map((text) => ({ text }));

export const about = ({ id, attachmentIds, repositoryIds }: Spec) => ({
  specId: id,
  attachmentIds,
  repositoryId: repositoryIds[0],
});
