import type { Target } from '../../../shared/contract/draft.ts';
import type { Attachment } from '../../../shared/contract/image.ts';

/** One part is a post, and more are a thread. */
export type Content = { parts: string[]; images: Attachment[] };

type Props = {
  value: Content;
  onChange: (value: Content) => void;
  target?: Target;
  lockedParts?: number;
  autoFocus?: boolean;
};

export default function Editor({ value, onChange }: Props) {
  return (
    <textarea
      aria-label="Text"
      value={value.parts[0]}
      onChange={(event) => onChange({ ...value, parts: [event.target.value] })}
    />
  );
}
