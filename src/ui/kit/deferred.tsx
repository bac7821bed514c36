import { useEffect, useState, type ComponentType, type ReactNode } from 'react';

/** A component whose script loads when it is first shown. `lazy` would hold it back for 300 ms. */
export function deferred<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;
  return function Deferred(props: Props): ReactNode {
    const [{ View, error }, setOutcome] = useState<{ View?: typeof loaded; error?: Error }>({
      View: loaded,
    });
    useEffect(() => {
      if (View) return;
      load().then(
        (component) => setOutcome({ View: (loaded = component) }),
        (failure: Error) => setOutcome({ error: failure }),
      );
    }, [View]);
    if (error) throw error;
    return View && <View {...props} />;
  };
}
