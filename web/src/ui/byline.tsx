import type { ReactNode } from 'react';

/** Who wrote a post. No picture is fetched: that would tell another site what is being read. */
export function Byline({ handle, children }: { handle: string; children?: ReactNode }) {
  const name = handle.replace(/^@/, '');
  return (
    <div className="byline">
      <span className="avatar" aria-hidden="true">
        {/[\p{L}\p{N}]/u.exec(name)?.[0]}
      </span>
      <bdi>@{name}</bdi>
      {children && <span className="small soft">{children}</span>}
    </div>
  );
}
