import { xml } from '@xmpp/client';
import { randomSecret } from '../secret.js';
import { TransportError, type State } from '../transport.js';
import { wasDeclined, type Account, type Session } from './session.js';

/** In-band registration, XEP-0077. */
const REGISTER = 'jabber:iq:register';

/** How long to stay away when the server limits new accounts, in milliseconds. */
const THROTTLE_PAUSE = 10_000;

export async function storedAccount(state: State): Promise<Account | undefined> {
  return (await state.get('account')) as Account | undefined;
}

/**
 * Makes the shopper's account, or makes it again if the server has deleted it. An anonymous login would not do: its
 * address ends with the page, and replies to it are lost.
 */
export async function register(session: Session, state: State): Promise<void> {
  const account = (await storedAccount(state)) ?? {
    username: `shopper-${randomSecret().slice(0, 12)}`,
    password: randomSecret(),
  };
  await state.set('account', account);
  const fields = [xml('username', {}, account.username), xml('password', {}, account.password)];
  try {
    await session.request('set', xml('query', { xmlns: REGISTER }, ...fields));
  } catch (error) {
    // The name is taken if an earlier attempt got through and its answer was lost.
    if (!wasDeclined(error, 'conflict')) throw explain(error);
  }
}

/** Asks whether accounts can be made, and makes none. */
export async function checkRegistration(session: Session): Promise<void> {
  await session.request('get', xml('query', { xmlns: REGISTER })).catch((error: unknown) => {
    throw explain(error);
  });
}

function explain(error: unknown): unknown {
  if (!wasDeclined(error)) return error;
  const message = `The domain in xmpp-domain made no account (${error.condition}).`;
  return wasDeclined(error, 'policy-violation', 'resource-constraint', 'internal-server-error')
    ? new TransportError('unreachable', message, THROTTLE_PAUSE)
    : new TransportError('wrong-setting', `${message} It must allow registration.`);
}
