import { z } from "zod";
import { adviceSchema, adviseOn } from "./quality.ts";
import { type Spec, specSchema } from "./spec.ts";

export const specViewSchema = specSchema.extend({ advice: z.array(adviceSchema) }).meta({ id: "SpecView" });
export type SpecView = z.infer<typeof specViewSchema>;

export const viewSpec = (spec: Spec): SpecView => ({ ...spec, advice: adviseOn(spec) });
