import type { Approve } from '../../../shared/contract/schedule.ts';
import { Dialog } from '../ui/dialog.tsx';

export type When = Pick<Approve, 'at' | 'localTime' | 'slot'>;

type Props = {
  title: string;
  notBefore?: string;
  onChoose: (when: When, inWords: string) => void;
  onClose: () => void;
};

export default function ScheduleDialog({ title, onClose }: Props) {
  return (
    <Dialog title={title} onClose={onClose}>
      {null}
    </Dialog>
  );
}
