import { useQuery } from '@tanstack/react-query';
import type { SeedWithPassage } from '../../../shared/contract/note.ts';
import { useAccount } from '../session.ts';
import './passage.css';

export function useSeed(id: string) {
  const { api, account } = useAccount();
  return useQuery({
    queryKey: [account, 'seed', id],
    queryFn: () => api.getSeed({ account, id }),
    meta: { keptOnChange: true },
  });
}

/** The part of a note that an idea came from, with the idea marked where it is quoted. */
export function Passage({ seed: { text: idea, noteTitle, passage } }: { seed: SeedWithPassage }) {
  if (!passage) return <p className="small soft">No passage of the note, as it now stands, matches this idea.</p>;
  const { heading, text } = passage;
  const at = text.replaceAll('\n', ' ').indexOf(idea);
  return (
    <blockquote className="passage">
      {heading && heading !== noteTitle && <p className="written passage-heading">{heading}</p>}
      <p className="written">
        {at === -1 ? (
          text
        ) : (
          <>
            {text.slice(0, at)}
            <mark>{text.slice(at, at + idea.length)}</mark>
            {text.slice(at + idea.length)}
          </>
        )}
      </p>
    </blockquote>
  );
}
