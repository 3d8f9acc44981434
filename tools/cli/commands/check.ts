import { checkSite } from '../check/check-site.js';
import { describeFindings } from '../check/report.js';
import { clearProgress } from '../terminal/progress.js';
import { parse, requireOne, UsageError } from '../usage.js';

function requireAddress(text: string, what: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.username || url?.password) throw new UsageError(`${what} must be public, with no name or password in it`);
  if (url?.protocol === 'https:' || url?.protocol === 'http:') return url;
  throw new UsageError(`${what} must start with https:// or http://, not '${text}'`);
}

const count = (number: number, noun: string) => `${number || 'no'} ${noun}${number === 1 ? '' : 's'}`;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parse(args, { page: { type: 'string' } });
  const address = requireAddress(requireOne(positionals, 'address to check'), 'The address');
  const page = values.page === undefined ? undefined : requireAddress(values.page, '--page');
  const { findings, checked } = await checkSite(address, page).finally(clearProgress);

  const faults = describeFindings(findings, 'Fault');
  const warnings = describeFindings(findings, 'Warning');
  if (faults.length > 0) process.exitCode = 1;
  const summary = [];
  if (checked) {
    summary.push(
      `Checked ${count(checked.files, 'file')} and ${count(checked.packs, 'pack')} of ${checked.folder.href}`,
    );
    if (checked.page) summary.push(`Checked the page ${checked.page.href}`);
    else if (!page) summary.push('To check CORS and the content security policy too, name a page with --page URL.');
  }
  summary.push(`Found ${count(faults.length, 'fault')} and ${count(warnings.length, 'warning')}.`);
  console.log([...faults, ...warnings, summary.join('\n')].join('\n\n'));
}
