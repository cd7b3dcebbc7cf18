/** Tool pages start with the makers' prices, and fetch the hosts' only when a reader's input needs them. */
import type { Dataset, HostsFile } from '../../core/engine/dataset.ts';
import { href } from './href.ts';

const HOST_PRICES_FAILED = "The hosts' prices could not be loaded. Check your connection and try again.";

let loading: Promise<HostsFile> | undefined;
const extended = new WeakMap<Dataset, Dataset>();

async function fetchHosts(): Promise<HostsFile> {
  const response = await fetch(href('hosts.json'));
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.json();
}

/**
 * The dataset with every host's prices, in a page or a worker. All hosts are in one file, so the request tells the
 * server nothing about the reader's input. After a failure, the next call tries again.
 */
export async function withHostPrices(dataset: Dataset): Promise<Dataset> {
  if (dataset.hostPrices) return dataset;
  loading ??= fetchHosts();
  const { directory, hostPrices } = await loading.catch((cause: unknown) => {
    loading = undefined;
    throw new Error(HOST_PRICES_FAILED, { cause });
  });
  const whole = extended.get(dataset) ?? { ...dataset, directory, hostPrices };
  extended.set(dataset, whole);
  return whole;
}
