import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { TransportError } from '../../web/src/transports/transport.ts';
import { listenOnLoopback } from '../support/loopback.js';
import { Device, eventually, outgoing } from './device.js';
import { SERVICES } from './services.js';

const MARKUP = '<script>alert(1)</script> <b>&amp;</b> [a](javascript:alert(1)) **b** `c` ]]> \\ "d" 😀';

const numbered = (word, count) => Array.from({ length: count }, (_, index) => `${word} ${index}`);

/** A function that gives seeded numbers from 0 to 99. */
function dice(seed) {
  const rolls = fc.sample(fc.noBias(fc.nat(99)), { seed, numRuns: 20_000 });
  let next = 0;
  return () => rolls[next++ % rolls.length];
}

describe.each(SERVICES)('$name', ({ create, address, twoWay, start }) => {
  let service, device;

  beforeEach(async () => {
    service = await start();
    device = new Device(create, service.settings);
    return () => service.close();
  });

  const expectReceived = (texts) => eventually(() => expect(service.received()).toEqual(texts));
  const expectReplies = (texts) => eventually(() => expect(device.texts).toEqual(texts));

  function failNextMessage(fault) {
    service.setFaults((carriesMessage) => {
      if (!carriesMessage) return undefined;
      service.setFaults(() => undefined);
      return fault;
    });
  }

  test('connecting creates nothing, and each kind of message reaches the other side as text', async () => {
    const tab = device.openTab();
    await tab.connect();
    expect([service.conversations(), device.state.size]).toEqual([0, 0]);

    await tab.send(outgoing('Zu klein.\nLeider.', { translation: 'Too small.\nSadly.', warning: 'Check *this*' }));
    await tab.send(outgoing('Danke', { untranslated: true }));
    await tab.send(outgoing(MARKUP));
    await tab.send(outgoing('', { email: 'a_b@mail.example' }));
    await tab.send(outgoing('a\0b\x1bc\ud800'));
    const forPeople = [
      '⚠ Check *this*\n\nToo small.\nSadly.\n\n> Zu klein.\n> Leider.',
      '⚠ Not translated: German (de)\n\nDanke',
      MARKUP,
      '✉ a_b@mail.example',
      'a\ufffdb\ufffdc\ufffd',
    ];
    await expectReceived(
      twoWay ? forPeople : ['Too small.\nSadly.', 'Danke', MARKUP, 'a_b@mail.example', 'a\0b\x1bc\ud800'],
    );
  });

  test('a message arrives once, however it failed and whichever tab repeats it, and no error holds a token', async () => {
    const first = await device.begin('Yes');
    const errors = [];
    for (const fault of ['drop', 'lose-answer', 'late', 'throttle']) {
      const message = outgoing('Yes');
      failNextMessage(fault);
      errors.push(await first.send(message).catch((error) => error));
      await device.openTab().send(message);
      await first.send(message);
    }
    await first.send(outgoing('Last'));
    await expectReceived([...Array(5).fill('Yes'), 'Last']);
    for (const error of errors) expect(error).toSatisfy((e) => e instanceof TransportError && e.code === 'unreachable');
    const told = inspect([errors, device.events, device.replies], { depth: null, showHidden: true });
    for (const secret of service.secrets()) expect(told).not.toContain(secret);
  });

  test('a reply that could not be stored is handed over again', async () => {
    const [tab, message] = [await device.begin(), outgoing('Two')];
    device.replies = [];
    device.diskFull = true;
    if (twoWay) {
      await expectReceived(['Hello']);
      await service.reply('You said: Two');
      await eventually(() => expect(device.latest('connection').error).not.toBeNull());
    } else {
      await expect(tab.send(message)).rejects.toThrow('The disk is full');
    }
    tab.close();
    device.diskFull = false;
    await (twoWay ? device.openTab().connect() : device.openTab().send(message));
    expect(device.texts).toEqual(['You said: Two']);
  });

  test('after close, a send under way rejects, and the host hears nothing more', async () => {
    const tab = await device.begin();
    await expectReceived(['Hello']);
    const heard = [];
    service.setFaults((carriesMessage) => {
      if (!carriesMessage) return;
      tab.close();
      device.state.clear();
      device.events = device.replies = heard;
    });
    await expect(tab.send(outgoing('Two'))).rejects.toBeInstanceOf(TransportError);
    await expect(tab.send(outgoing('Three'))).rejects.toBeInstanceOf(TransportError);
    await service.reply?.('Too late');
    await sleep(50);
    expect([device.state.size, heard]).toEqual([0, []]);
  });

  test('a missing, malformed or dead address is named', async () => {
    const named = (code) => expect.objectContaining({ code, message: expect.stringContaining(address) });
    for (const value of [undefined, '', 'desk.shop.example', 'javascript:alert(1)']) {
      expect(() => device.openTab({ [address]: value })).toThrow(named('wrong-setting'));
    }
    const dead = await listenOnLoopback(createServer((socket) => socket.resume().end()));
    const tab = device.openTab({ [address]: service.settings[address].replace(/:\d+/, `:${dead.port}`) });
    await expect(tab.send(outgoing('Hello')).finally(dead.close)).rejects.toEqual(named('unreachable'));
  });

  test.runIf(twoWay)('replies come live, after a lost connection, and on the next visit', async () => {
    const tab = await device.begin();
    await expectReceived(['Hello']);
    await service.reply('<b>Live</b>');
    await expectReplies(['<b>Live</b>']);
    expect(Math.abs(device.replies[0].time - Date.now())).toBeLessThan(3_600_000);

    service.dropConnections();
    await service.reply('Meanwhile');
    await expectReplies(['<b>Live</b>', 'Meanwhile']);
    await eventually(() =>
      expect(
        device
          .eventsOf('connection')
          .slice(-2)
          .map(({ error }) => error?.code),
      ).toEqual(['unreachable', undefined]),
    );

    tab.close();
    for (const text of numbered('Away', 120)) await service.reply(text);
    await device.openTab().connect();
    expect(device.texts.slice(2)).toEqual(numbered('Away', 120));
  });

  test.runIf(twoWay)('a tab joins the conversation that another began', async () => {
    const waiting = device.openTab();
    await waiting.connect();
    (await device.begin()).close();
    await expectReceived(['Hello']);
    await waiting.connect();
    await service.reply('Hello back');
    await expectReplies(['Hello back']);
    expect(service.conversations()).toBe(1);
  });

  test.runIf(twoWay)('200 messages each way survive faults, reloads and a second tab', async () => {
    const roll = dice(Number(process.env.SEED ?? 8));
    const suffered = { drop: 0, 'lose-answer': 0, late: 0, throttle: 0, reload: 0, cut: 0 };
    const tabs = [await device.begin('Begin'), device.openTab()];
    await expectReceived(['Begin']);
    const connect = (tab) => tab.connect().catch(() => undefined);
    await connect(tabs[1]);
    function reload(index) {
      suffered.reload++;
      tabs[index].close();
      void connect((tabs[index] = device.openTab()));
    }

    let sender = 0;
    service.setFaults((carriesMessage) => {
      if (roll() >= (carriesMessage ? 25 : 1)) return undefined;
      const fault = ['drop', 'lose-answer', 'late', 'throttle', 'reload'][roll() % 5];
      if (fault === 'reload') return reload(sender);
      if (carriesMessage) suffered[fault]++;
      return fault;
    });
    // Neighbours have the same words, which must not make one pass for the other.
    const asked = Array.from({ length: 200 }, (_, index) => `Question ${index >> 1}`);
    const answered = numbered('Answer', 200);
    for (const [index, text] of asked.entries()) {
      const message = outgoing(text);
      const replying = sleep(roll() % 5).then(() => service.reply(answered[index]));
      if (roll() < 5) reload(roll() % 2);
      if (roll() < 5) setTimeout(service.dropConnections, roll() % 10, suffered.cut++);
      for (let sent = false; !sent;) {
        sender = roll() % 2;
        sent = await tabs[sender].send(message).then(
          () => true,
          (error) => void expect(error).toMatchObject({ code: 'unreachable' }),
        );
      }
      await replying;
    }
    service.setFaults(() => undefined);
    await Promise.all(tabs.map(connect));

    await expectReceived(['Begin', ...asked]);
    await expectReplies(answered);
    expect(service.conversations()).toBe(1);
    expect(Object.values(suffered), inspect(suffered)).not.toContain(0);
  });
});
