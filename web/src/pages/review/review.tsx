import { Page } from '../../ui/page.tsx';

export default function Review() {
  return <Page title="Review">{null}</Page>;
}
