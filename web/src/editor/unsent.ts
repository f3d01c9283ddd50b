import { useMemo } from 'react';
import * as z from 'zod';
import { Attachment } from '../../../shared/contract/image.ts';
import { keep, readKept, useKept } from '../kept.ts';
import { useAccount } from '../session.ts';
import { blank, type Content } from './content.ts';

function parsed<T>(schema: z.ZodType<T>, json: string | undefined, fallback: T): T {
  try {
    return json === undefined ? fallback : schema.parse(JSON.parse(json));
  } catch {
    return fallback;
  }
}

/** State that this browser keeps for the open account. It takes no room while it equals `initial`. */
export function useKeptState<T>(name: string, schema: z.ZodType<T>, initial: T) {
  const key = `${name}/${useAccount().account}`;
  const json = useKept(key);
  const value = useMemo(() => parsed(schema, json, initial), [schema, json, initial]);
  function update(change: (before: T) => T): void {
    const after = JSON.stringify(change(parsed(schema, readKept(key), initial)));
    keep(key, after === JSON.stringify(initial) ? undefined : after);
  }
  return [value, update] as const;
}

const KeptContent = z.object({ parts: z.array(z.string()).min(1), images: z.array(Attachment) });

/** What is being written and is not yet a draft. It outlasts a reload. */
export function useUnsent(name: string) {
  const [content, update] = useKeptState<Content>(`unsent/${name}`, KeptContent, blank);
  return [content, (changed: Content) => update(() => changed)] as const;
}
