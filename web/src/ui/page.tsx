import { type ReactNode, useEffect } from 'react';

type Props = { title: string; lead?: ReactNode; actions?: ReactNode; wide?: boolean; children: ReactNode };

export function Page({ title, lead, actions, wide, children }: Props) {
  useEffect(() => {
    document.title = `${title} · Quillgate`;
  }, [title]);
  return (
    <div className={`stack page ${wide ? 'wide' : ''}`}>
      <div className="row apart">
        <div>
          <h1>{title}</h1>
          {lead && <p className="soft">{lead}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

/** A page's sections, as links so that each has an address. */
export function Tabs({ label, tabs }: { label: string; tabs: { text: string; href: string; current: boolean }[] }) {
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(({ text, href, current }) => (
        <a key={href} href={href} aria-current={current || undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}
