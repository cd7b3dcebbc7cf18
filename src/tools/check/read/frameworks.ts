/** A framework adds, renames and reorders fields, so its arguments say little about the request that it sends. */
import { groupBy } from '../../../core/engine/collections.ts';
import { FRAMEWORKS, type Framework } from '../rules.ts';
import { isObject, type Json, type Located } from './prompt.ts';
import { hasAny, ShapeError } from './walk.ts';

const USUAL_ADVICE = 'Log the body in its HTTP client, or take it from a gateway or a proxy.';

const indexBy = (signsOf: (framework: Framework) => string[] | undefined): Map<Json | undefined, Framework> =>
  new Map(FRAMEWORKS.flatMap((framework) => (signsOf(framework) ?? []).map((sign) => [sign, framework])));

const BY_MESSAGE_FIELD = indexBy(({ messageFields }) => messageFields);
const BY_TYPE = indexBy(({ types }) => types);

function refuse({ name, advice = USUAL_ADVICE }: Framework, sign: string): never {
  throw new ShapeError(
    `These are arguments to ${name} (they have "${sign}"), not the request as sent to the provider. ${advice}`,
  );
}

/** Looks at each message and its parts, and never inside the caller's own JSON. */
function refuseInMessages(messages: Json | undefined): void {
  if (!Array.isArray(messages)) return;
  for (const message of messages) {
    if (!isObject(message)) continue;
    for (const name in message) {
      const framework = BY_MESSAGE_FIELD.get(name);
      if (framework) refuse(framework, name);
    }
    const framework = BY_TYPE.get(message.type);
    if (framework) refuse(framework, message.type as string);
    refuseInMessages(message.content ?? message.parts);
  }
}

/** Each route of a request field, by its first name. */
const BY_REQUEST_FIELD = groupBy(
  FRAMEWORKS.flatMap((framework) => (framework.requestFields ?? []).map((route) => ({ framework, route }))),
  ({ route }) => route.split('.')[0],
);

export function refuseFrameworkArguments(body: Located): void {
  const { value } = body;
  for (const name in isObject(value) ? value : {}) {
    const sign = BY_REQUEST_FIELD.get(name)?.find(({ route }) => hasAny(body, route));
    if (sign) refuse(sign.framework, sign.route);
  }
  const lists = isObject(value)
    ? [value.messages ?? value.prompt, Array.isArray(value.system) ? value.system : [value.system ?? null], value.tools]
    : [value];
  for (const list of lists) refuseInMessages(list);
}
