import type { CreateOptions, EngineInfo, LanguagePair, Translator } from 'sotto-chat';
import { importServed, type PageEngine } from './page-engine.js';

export interface SottoSettings extends LanguagePair, Pick<CreateOptions, 'device' | 'quality'> {
  simd: EngineInfo['simd'];
}

export async function open({ simd, device = 'cpu', ...pair }: SottoSettings): Promise<PageEngine> {
  // The script that a shop installs, widget and all, so that size and start time are a visitor's.
  const sotto = await importServed<{ Translator: typeof Translator }>('/sotto/sotto.js');
  const translator = await sotto.Translator.create({
    ...pair,
    device,
    models: '/model/',
    simd: simd === 'plain' ? 'plain' : 'auto',
  });
  if ((await translator.inspect()).simd !== simd) throw new Error(`This browser does not run the ${simd} SIMD build`);
  return {
    async translate(text) {
      const translation = await translator.translate(text);
      if (translator.device !== device) throw new Error(`The work left the device '${device}'`);
      return translation;
    },
    memoryBytes: async () => (await translator.inspect()).memoryBytes,
  };
}
