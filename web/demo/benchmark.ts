// Times the library on the visitor's CPU and GPU, by the size of the pool and the length of the text.
import type { Device, Quality, Translator } from 'sotto-chat';
import sentences from './benchmark-sentences.json';

const POOLS: [Quality, name: string, sentenceCounts: number[]][] = [
  ['fast', 'One translation', [1, 4, 24]],
  ['balanced', 'A few', [1, 4, 24]],
  ['best', 'About 100', [1, 4]],
];
const NAMES = { cpu: 'CPU', webgpu: 'GPU' };
/** A case is repeated for this long, and at most `RUNS` times. */
const CASE_MS = 2000;
const RUNS = 7;

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the page's markup says what it is
const find = <Found = HTMLElement>(selector: string, within: ParentNode = document) =>
  within.querySelector(selector) as Found;
const status = find('#status');
const report = find<HTMLTextAreaElement>('#report');

async function create(device: Device, quality: Quality): Promise<Translator> {
  const sotto = (await import(new URL('sotto/index.js', import.meta.url).href)) as { Translator: typeof Translator };
  return sotto.Translator.create({ sourceLanguage: 'en', targetLanguage: 'de', device, quality });
}

/** The first run is not timed, since it compiles code. Undefined if the work did not stay on that device. */
async function medianMs(device: Device, quality: Quality, text: string): Promise<number | undefined> {
  const translator = await create(device, quality).catch(() => undefined);
  if (!translator) return undefined;
  try {
    await translator.translate(text);
    const times: number[] = [];
    for (const end = performance.now() + CASE_MS; times.length < RUNS && performance.now() < end;) {
      const start = performance.now();
      await translator.translate(text);
      times.push(performance.now() - start);
      if (translator.device !== device) return undefined;
    }
    return times.sort((a, b) => a - b)[times.length >> 1];
  } finally {
    translator.destroy();
  }
}

async function examineGpu(): Promise<{ usable: boolean; name: string }> {
  const adapter =
    'gpu' in navigator ? await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' }) : null;
  if (!adapter) return { usable: false, name: 'none that this browser offers' };
  const { isFallbackAdapter, vendor, architecture } = adapter.info;
  if (isFallbackAdapter) return { usable: false, name: 'only a software adapter, whose times would mean nothing' };
  try {
    (await create('webgpu', 'fast')).destroy();
    return { usable: true, name: `${vendor} ${architecture}` };
  } catch (error) {
    return { usable: false, name: (error as Error).message };
  }
}

function showRow(pool: string, text: string, times: Record<Device, number | undefined>): void {
  const { cpu, webgpu } = times;
  const ratio = cpu && webgpu && Math.max(cpu / webgpu, webgpu / cpu).toFixed(1);
  const verdict = cpu && webgpu ? `${ratio ?? ''}× ${webgpu < cpu ? 'faster' : 'slower'}` : '–';
  const row = document.importNode(find<HTMLTemplateElement>('template').content, true);
  for (const [name, content] of Object.entries({ pool, text, verdict })) find(`.${name}`, row).textContent = content;
  const cells = (['cpu', 'webgpu'] as const).map((device) => {
    const ms = times[device];
    const cell = ms === undefined ? 'not run' : `${Math.round(ms).toLocaleString('en')} ms`;
    const bar = find(`.${device}`, row);
    bar.textContent = `${NAMES[device]}: ${cell}`;
    bar.style.setProperty('--share', `${(100 * (ms ?? 0)) / Math.max(cpu ?? 1, webgpu ?? 1)}%`);
    return cell;
  });
  find('tbody').append(row);
  report.value += `| ${[pool, text, ...cells, verdict].join(' | ')} |\n`;
}

async function run(): Promise<void> {
  status.textContent = 'Loading the model…';
  // It keeps the engine and the model loaded from case to case.
  const keeper = await create('cpu', 'fast');
  try {
    const gpu = await examineGpu();
    const { simd, packs } = await keeper.inspect();
    report.value = `${navigator.userAgent}\nPack: ${packs.join(', ')}. SIMD: ${simd}. GPU: ${gpu.name}.\n\n`;
    report.value += '| Pool | Text | CPU | GPU | GPU is |\n| - | - | - | - | - |\n';
    find('tbody').replaceChildren();
    find('#results').hidden = false;
    for (const [quality, name, counts] of POOLS) {
      for (const count of counts) {
        const [pool, length] = [`${name} (${quality})`, count === 1 ? '1 sentence' : `${count} sentences`];
        status.textContent = `GPU: ${gpu.name}. Timing ${length} at ${quality}…`;
        const text = sentences.slice(0, count).join(' ');
        const cpu = await medianMs('cpu', quality, text);
        showRow(pool, length, { cpu, webgpu: gpu.usable ? await medianMs('webgpu', quality, text) : undefined });
      }
    }
    status.textContent = `Done. GPU: ${gpu.name}.`;
  } finally {
    keeper.destroy();
  }
}

const button = find<HTMLButtonElement>('#run');
button.addEventListener('click', () => {
  button.disabled = true;
  run()
    .catch((error: unknown) => (status.textContent = `The benchmark failed: ${(error as Error).message}`))
    .finally(() => (button.disabled = false));
});

find('#copy').addEventListener('click', () => {
  report.select();
  navigator.clipboard.writeText(report.value).then(
    () => (status.textContent = 'Copied.'),
    () => (status.textContent = 'The browser refused. The result is selected, so copy it yourself.'),
  );
});
