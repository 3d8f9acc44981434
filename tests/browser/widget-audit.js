import axe from 'axe-core';
import { expect } from 'vitest';

/** Runs axe-core on the widget. Only contrast differs between the schemes, so the dark one is spared the other rules. */
export async function audit(page, state) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  for (const [colorScheme, options] of [
    ['light', { rules: { 'target-size': { enabled: true } } }],
    ['dark', { runOnly: ['color-contrast', 'link-in-text-block'] }],
  ]) {
    await page.emulateMedia({ colorScheme });
    const faults = await page.evaluate(async (given) => {
      const { violations } = await window.axe.run('sotto-chat', { ...given, resultTypes: ['violations'] });
      return violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => [id, html, failureSummary]));
    }, options);
    expect(faults, `${state}, ${colorScheme}`).toEqual([]);
  }
}
