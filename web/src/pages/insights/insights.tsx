import { Page } from '../../ui/page.tsx';

export default function Insights() {
  return <Page title="Insights">{null}</Page>;
}
