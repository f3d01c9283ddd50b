import { Page } from '../../ui/page.tsx';

export default function Calendar() {
  return <Page title="Calendar">{null}</Page>;
}
