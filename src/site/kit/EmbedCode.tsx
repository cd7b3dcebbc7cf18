import type { JSX } from 'preact';
import { useContext, useRef, useState } from 'preact/hooks';
import { embedRoute } from '../../core/text/routes.ts';
import { escapeMarkup } from './escape-markup.ts';
import { HostContext } from './host.ts';

export interface Embeddable {
  id: string;
  title: string;
  /** The inputs, as the end of a link. */
  link?(): string;
}

/** Pixels, for the link back and for an answer that grows by a line or two. */
const SPARE_HEIGHT = 80;

/** `from` is where the link back leads, since one calculator can stand on several pages. */
function snippetOf(root: URL, { id, title, link }: Embeddable, height: number): string {
  const from = location.pathname.slice(root.pathname.length);
  const address = `${root}${embedRoute(id)}?theme=auto&from=${from}${link?.() ?? ''}`;
  return `<iframe src="${address}" title="${escapeMarkup(title)}" width="100%" height="${height}" style="border:0" loading="lazy"></iframe>`;
}

/** The HTML that puts a calculator in another site, with the inputs that it has now. */
export function EmbedCode(calculator: Embeddable): JSX.Element {
  const { base } = useContext(HostContext);
  const box = useRef<HTMLTextAreaElement>(null);
  // Measured once, before this panel adds to it.
  const [height] = useState(() => (document.getElementById(calculator.id)?.offsetHeight ?? 0) + SPARE_HEIGHT);
  const [copied, setCopied] = useState<string>();
  const snippet = snippetOf(new URL(base, location.href), calculator, height);

  // Where the clipboard is refused, the text is at least selected.
  function copy(): void {
    box.current?.select();
    navigator.clipboard?.writeText(snippet).then(
      () => setCopied(snippet),
      () => setCopied(undefined),
    );
  }

  return (
    <div>
      <textarea ref={box} readOnly rows={4} aria-label="Embed code" value={snippet} />
      <button type="button" aria-live="polite" onClick={copy}>
        {copied === snippet ? 'Copied' : 'Copy code'}
      </button>
      <p class="hint">
        Paste this into your blog or wiki. It opens with these inputs. The theme can be auto, light or dark.
      </p>
    </div>
  );
}
