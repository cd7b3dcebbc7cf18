import { createContext } from 'preact';
import { addressStore, type InputStore } from './address.ts';

/** What a calculator needs from the page around it. */
export interface Host {
  store: InputStore;
  /** The address of the site's root, ending in a slash. */
  base: string;
}

/** By default a calculator is on one of our pages, and keeps its inputs in that page's address. */
export const HostContext = createContext<Host>({ store: addressStore, base: import.meta.env.BASE_URL });
