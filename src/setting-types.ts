import { z } from "zod";

/** The values of some sections of a pipeline's settings, with their defaults filled in. */
export type Parsed<Sections extends z.ZodRawShape> = z.infer<z.ZodObject<Sections>>;

export const count = (most: number): z.ZodInt => z.int().min(1).max(most);
export const name = z.string().min(1);
