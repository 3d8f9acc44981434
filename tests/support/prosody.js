import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { example } from '../manual/examples.js';
import { listenOnLoopback } from './loopback.js';
import { connectAgent } from './xmpp-agent.js';
import { startXmppProxy } from './xmpp-proxy.js';

const PASSWORD = 'agent-password';

/** Debian's modules for clients, without its speed limit. */
const DEBIAN_MODULES = `
  "disco", "roster", "saslauth", "blocklist", "bookmarks", "carbons", "pep", "private", "smacks", "vcard4",
  "vcard_legacy", "csi_simple", "invites", "invites_adhoc", "invites_register", "ping", "register",`;
const DOCUMENTED = example('Prosody settings')
  .replace('modules_enabled = {', `$&${DEBIAN_MODULES}`)
  .replaceAll('shop.example', 'shop.test');

const configuration = (folder, port) => `
run_as_root = true
data_path = "${folder}"
certificates = "${folder}"
log = { info = "*console" }
interfaces = { "127.0.0.1" }
http_interfaces = { "127.0.0.1" }
http_ports = { ${port} }
https_ports = {}
c2s_ports = {}
network_settings = { nagle = false }
authentication = "internal_hashed"
modules_disabled = { "s2s", "s2s_auth_certs" }
${DOCUMENTED}
VirtualHost "no-archive.shop.test"
  allow_registration = true
  modules_disabled = { "invites_register", "mam" }

VirtualHost "defaults.shop.test"
  allow_registration = true
  modules_disabled = { "invites_register" }
  default_archive_policy = "roster"
`;

/** Prosody cannot choose a free port itself. If another test takes the one that was free, it starts again on another. */
async function launch(folder) {
  const { port, close } = await listenOnLoopback(createServer());
  await close();
  const file = join(folder, 'prosody.cfg.lua');
  writeFileSync(file, configuration(folder, port));

  const server = spawn('prosody', ['--config', file, '-F'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const kill = () => server.kill('SIGKILL');
  process.once('exit', kill);
  const exited = once(server, 'exit');
  const stop = async () => {
    kill();
    process.off('exit', kill);
    await exited;
  };
  const log = [];
  for await (const [line] of on(createInterface(server.stdout), 'line', { close: ['close'] })) {
    if (line.includes(`Activated service 'http' on [127.0.0.1]:${port}`)) {
      return { url: `ws://127.0.0.1:${port}/xmpp-websocket`, stop };
    }
    if (line.includes('this port is in use')) return stop().then(() => launch(folder));
    log.push(line);
  }
  throw new Error(`Prosody did not start:\n${log.join('\n')}`);
}

/**
 * The system's Prosody on a loopback port, with the agent logged in through another XMPP library than the widget's.
 * `settings` are the element's attributes. They lead through `proxy`, which can break connections.
 */
export async function startProsody() {
  const folder = mkdtempSync(join(tmpdir(), 'sotto-prosody-'));
  const storeOf = (host, store) => join(folder, host.replaceAll('.', '%2e'), store);
  mkdirSync(storeOf('shop.test', 'accounts'), { recursive: true });
  for (const name of ['help', 'other']) {
    writeFileSync(join(storeOf('shop.test', 'accounts'), `${name}.dat`), `return { password = "${PASSWORD}" };`);
  }
  const { url, stop } = await launch(folder);

  const clients = [];
  async function logIn(name) {
    clients.push(await connectAgent(url, `${name}@shop.test`, PASSWORD));
    return clients.at(-1);
  }
  const proxy = await startXmppProxy(url);
  const guestStore = (store) => storeOf('guests.shop.test', store);
  return {
    settings: { 'xmpp-url': proxy.url, 'xmpp-domain': 'guests.shop.test', 'xmpp-agent': 'help@shop.test' },
    agent: await logIn('help'),
    /** Another app: 'help' is the agent, and 'other' is somebody else on the server. */
    logIn,
    proxy,
    /** The passwords of the shoppers, which must appear in no log, address bar or export. */
    secrets: proxy.passwords,
    /** How many shoppers have an account. */
    accounts: () => (
      mkdirSync(guestStore('accounts'), { recursive: true }),
      readdirSync(guestStore('accounts')).length
    ),
    /** Removes all shoppers' 'accounts', or their 'archive', as an owner's clean-up or expiry would. */
    purge: (store) => readdirSync(guestStore(store)).forEach((name) => rmSync(join(guestStore(store), name))),
    async close() {
      await Promise.all([proxy.close(), ...clients.map((client) => client.logOut())]);
      await stop();
      rmSync(folder, { recursive: true });
    },
  };
}
