// Long enough for a chart that has just mounted to be measured and to ask for its data.
const HEAD_START_MS = 40;

let drawing: Promise<unknown> = Promise.resolve();

export function asChart<T>(request: Promise<T>): Promise<T> {
  drawing = request.catch(() => {});
  return request;
}

/** The worker takes calls in turn, so whatever else scans a large series lets the chart go first. */
export async function afterChart<T>(request: () => Promise<T>): Promise<T> {
  await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  await drawing;
  await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  return request();
}
