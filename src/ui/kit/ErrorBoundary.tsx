import { Bug } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../core/text';
import { Button } from './Button';
import { EmptyState } from './EmptyState';

interface Props {
  /** The name of the part that failed, such as "This screen" or "The chart". */
  what: string;
  children: ReactNode;
}

export class ErrorBoundary extends Component<Props, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.failure === undefined) return this.props.children;
    return (
      <div role="alert">
        <EmptyState
          icon={Bug}
          title={`${this.props.what} could not be shown`}
          actions={
            <>
              <Button onClick={() => this.setState({ failure: undefined })}>Try again</Button>
              <Button onClick={() => location.reload()}>Reload</Button>
            </>
          }
        >
          Your saved data is not affected. The cause: {this.state.failure}
        </EmptyState>
      </div>
    );
  }
}
