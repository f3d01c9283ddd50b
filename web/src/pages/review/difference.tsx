import { diffWordsWithSpace } from 'diff';
import { useMemo } from 'react';

/** Beyond this many changed words, two whole texts are easier to read, and far quicker to show. */
const MAX_CHANGES = 300;

export default function Difference({ before, after }: { before: string; after: string }) {
  const pieces = useMemo(() => {
    const changes = diffWordsWithSpace(before, after, { maxEditLength: MAX_CHANGES }) ?? [
      { value: `${before}\n`, removed: true, added: false },
      { value: after, removed: false, added: true },
    ];
    return changes.map((change, key) => ({ ...change, key }));
  }, [before, after]);
  return (
    <p className="written">
      {pieces.map(({ value, added, removed, key }) => {
        if (added) return <ins key={key}>{value}</ins>;
        return removed ? <del key={key}>{value}</del> : value;
      })}
    </p>
  );
}
