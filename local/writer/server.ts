export interface Writer {
  env: Record<'CHAT_BASE_URL' | 'CHAT_MODEL' | 'CHAT_API_KEY', string>;
  close(): Promise<void>;
}

/** `undefined` when no writer is installed. */
export async function startWriter(_options: { apiKey: string; model?: string }): Promise<Writer | undefined> {
  return undefined;
}
