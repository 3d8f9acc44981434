import { Browser } from '../browser.js';
import { printSettings } from '../comparisons.js';
import { describeMessages, printHeading } from '../markdown.js';
import type { WidgetSettings } from '../pages/widget.js';
import { sottoSite } from '../sites.js';
import { FROM, TO } from '../workload.js';
import type { Suite } from './suite.js';

/** Between the last letter and Enter. */
const PAUSE_MS = 500;

/** Each row is one conversation, which grows by every message. */
export const inWidget: Suite = (meterFor) =>
  Browser.with(async (browser) => {
    const meter = meterFor('starter');
    const open = (name: string, how: Pick<WidgetSettings, 'writer' | 'pauseMs'>) => {
      const settings: WidgetSettings = { from: FROM, to: TO, ...how };
      return browser.open({ ...sottoSite(meter.pack, 'relaxed'), name, script: 'widget', settings, paints: true });
    };
    const runs = await meter.messages([
      await open(`Enter, ${PAUSE_MS} ms after the last letter`, { writer: 'customer', pauseMs: PAUSE_MS }),
      await open('Enter, with no pause', { writer: 'customer', pauseMs: 0 }),
      await open("A reply's arrival", { writer: 'agent', pauseMs: 0 }),
    ]);
    printHeading('The widget', 'The starter pack at `balanced`, in one conversation.', describeMessages(meter));
    printSettings('To the painted translation, from', runs);
    return undefined;
  });
