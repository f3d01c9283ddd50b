import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

export type Tone = 'plain' | 'good' | 'warn' | 'bad';
type Props = { tone?: Tone; children: ReactNode };

const icons = { plain: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

export const Badge = ({ tone = 'plain', children }: Props) => <span className={`badge tone-${tone}`}>{children}</span>;

export function Notice({ tone = 'plain', children }: Props) {
  const Icon = icons[tone];
  return (
    <div className={`notice tone-${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}
