/** Makes the browser ask before the page is left, whenever a store's state is `atRisk`. */
export function warnBeforeLeaving<State>(
  store: { subscribe: (listener: (state: State) => void) => unknown },
  atRisk: (state: State) => boolean,
): void {
  const warn = (event: BeforeUnloadEvent): void => event.preventDefault();
  store.subscribe((state) => {
    if (atRisk(state)) addEventListener('beforeunload', warn);
    else removeEventListener('beforeunload', warn);
  });
}
