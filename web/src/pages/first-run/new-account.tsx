import { Page } from '../../ui/page.tsx';

export default function NewAccount() {
  return <Page title="NewAccount">{null}</Page>;
}
