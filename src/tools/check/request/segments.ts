/** Turns a request into what the simulator takes. It keeps hashes and sizes, and none of the text. */
import type { Segment, TimedRequest } from '../../../core/engine/timed-request.ts';
import { Hash } from '../../../core/text/hash.ts';
import { tokensIn } from '../../../core/tokens/estimate.ts';
import { hashOf } from '../read/digest.ts';
import { type Block, canBeMarked } from '../read/prompt.ts';
import type { Piece } from '../read/text-memo.ts';
import { blocksLeftBy, cacheSetting, statedSettings } from './cache-settings.ts';
import { type Call, tokensAt } from './call.ts';

export interface BlockSegment extends Segment {
  id: number;
  /** The index, among the call's blocks, of the block that it is or is a part of. */
  block: number;
}

export interface BodyRequest extends TimedRequest {
  segments: BlockSegment[];
}

/** A setting, as a hash that becomes part of every prefix from one block on. */
export interface SettingHash {
  block: number;
  hash: number;
}

/** The ends that count are those of user messages, of each run of tool results, and of the opening instructions. */
export function endsMessage(blocks: Block[], index: number): Segment['endsMessage'] {
  const [{ section, message }, next] = [blocks[index] as Block, blocks[index + 1]];
  if (section === 'tools' || next?.opensMessage === false) return false;
  if (section === 'system') return next?.section === 'system' ? false : 'instructions';
  return message.role === 'user' || (message.role === 'tool' && next?.message.role !== 'tool') ? undefined : false;
}

function settingHashes(call: Call): SettingHash[] {
  const hashes: SettingHash[] = [];
  for (const name of statedSettings(call)) {
    const { loss, identity } = cacheSetting(name, call) ?? {};
    if (loss === undefined || identity === undefined) continue;
    const hash = new Hash().mixHash(hashOf(name)).mixHash(hashOf(identity)).value;
    hashes.push({ block: blocksLeftBy(loss, call), hash });
  }
  return hashes;
}

/** The segments of a long text but its last, so that a cache which matches anywhere can match a part of it. */
function addLeadingPieces(segments: BlockSegment[], prefix: Hash, pieces: Piece[], block: number, call: Call): number {
  const start = new Hash().mixHash(prefix.value);
  let total = 0;
  for (const piece of pieces.slice(0, -1)) {
    const tokens = Math.floor(tokensIn(piece, call.tokenRules));
    segments.push({ id: start.mixHash(piece.hash).value, tokens, block });
    total += tokens;
  }
  return total;
}

/** One segment for each block, or with `splitsText` several for a long text. Each id names the whole prefix. */
export function segmentsOf(call: Call, settings: SettingHash[], splitsText = false): BlockSegment[] {
  const { blocks } = call.prompt;
  const segments: BlockSegment[] = [];
  // A model's two kinds of cache hold separate entries.
  const prefix = new Hash().mixHash(hashOf(call.how));
  blocks.forEach((block, index) => {
    const { kind, contents, message } = block;
    for (const setting of settings) if (setting.block === index) prefix.mixHash(setting.hash);
    if (block.opensMessage) prefix.mixHash(message.hash);
    const leading =
      splitsText && contents.pieces ? addLeadingPieces(segments, prefix, contents.pieces, index, call) : 0;
    const isToolUse = kind === 'tool-call' || kind === 'tool-result';
    segments.push({
      id: prefix.mixHash(block.hash).value,
      tokens: tokensAt(call, index) - leading,
      block: index,
      marker: call.marked.get(index)?.cache,
      endsMessage: endsMessage(blocks, index),
      unmarkable: !canBeMarked(block),
      // Only the maker's own API is documented to count a run as one position.
      continuesRun: isToolUse && call.platform === undefined && blocks[index - 1]?.kind === kind,
    });
  });
  return segments;
}

export function requestWith(call: Call, segments: BlockSegment[], recurring?: number): BodyRequest {
  const readOnly = call.prompt.writesOff !== undefined;
  return { at: call.at, segments, output: 0, automatic: call.automatic?.cache, readOnly, recurring };
}

/** A request that cites a stored cache uses none of the simulator's, because its size is not in the body. */
export const simulatorRequestOf = (call: Call, recurring?: number): BodyRequest =>
  requestWith(call, segmentsOf(call, settingHashes(call), call.how === 'anywhere'), recurring);
