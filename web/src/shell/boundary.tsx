import { Component, type ReactNode, Suspense } from 'react';
import { Failed, Loading } from '../ui/states.tsx';

/** Around a page, whose code may fail to arrive after an upgrade. Reloading mends that. */
export class Boundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError = (error: unknown) => ({ error });

  override render() {
    if (this.state.error) return <Failed error={this.state.error} retry={() => location.reload()} />;
    return <Suspense fallback={<Loading />}>{this.props.children}</Suspense>;
  }
}
