import * as z from 'zod';

export const ImageType = z.enum(['image/png', 'image/jpeg', 'image/gif', 'image/webp']);

export const Image = z.object({ id: z.string(), type: ImageType, bytes: z.int(), width: z.int(), height: z.int() });
export type Image = z.output<typeof Image>;

/** An image on a draft. `part` counts a thread's parts from 1. */
export const Attachment = Image.extend({ alt: z.string(), part: z.int() });
export type Attachment = z.output<typeof Attachment>;
