import { Page } from '../../ui/page.tsx';

export default function Start() {
  return <Page title="Start">{null}</Page>;
}
