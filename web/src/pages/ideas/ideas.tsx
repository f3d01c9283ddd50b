import { Page } from '../../ui/page.tsx';

export default function Ideas() {
  return <Page title="Ideas">{null}</Page>;
}
