import { useEffect, useState, type ComponentType, type ReactNode } from 'react';

export type LoadView<Props = object> = () => Promise<ComponentType<Props>>;

const loaded = new WeakMap<object, unknown>();

/** Gives the view once its script has loaded. React's `lazy` would hold it back for 300 ms. */
export function useLoadedView<Props>(load: LoadView<Props> | undefined): {
  View?: ComponentType<Props>;
} {
  const [{ View, error }, setOutcome] = useState<{ View?: ComponentType<Props>; error?: Error }>(
    () => ({ View: load && (loaded.get(load) as ComponentType<Props> | undefined) }),
  );
  useEffect(() => {
    if (View || !load) return;
    load().then(
      (component) => {
        loaded.set(load, component);
        setOutcome({ View: component });
      },
      (failure: Error) => setOutcome({ error: failure }),
    );
  }, [View, load]);
  if (error) throw error;
  return { View };
}

/** A component whose script loads when it is first shown. */
export function deferred<Props extends object>(load: LoadView<Props>): ComponentType<Props> {
  return function Deferred(props: Props): ReactNode {
    const { View } = useLoadedView(load);
    return View && <View {...props} />;
  };
}
