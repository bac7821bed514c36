/** The sample's endpoints are only named in its runs. None is ever saved, so none can be asked. */
export const SAMPLE_ENDPOINT_PREFIX = 'sample-';

export const IS_RECORDING = 'This is a recording from the sample, so it asks no model.';

export function isSampleEndpoint(endpointId: string): boolean {
  return endpointId.startsWith(SAMPLE_ENDPOINT_PREFIX);
}
