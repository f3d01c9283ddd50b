import { Page } from '../../ui/page.tsx';

export default function Compose() {
  return <Page title="Compose">{null}</Page>;
}
