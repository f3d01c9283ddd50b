import { toast } from './toasts.tsx';

export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast('Copied.');
  } catch {
    toast('The browser did not allow copying. Select the text and copy it yourself.', { failed: true });
  }
}
