// What the library promises about glossaries, products and warnings. It is a part of library-contract.js.
import { describe, expect, test } from 'vitest';

/** The tiny model cannot write "Zauberticket" of its own accord. */
export const GLOSSARY = 'English;Deutsch\r\nticket;Zauberticket\r\n';
export const TICKET = 'I would like a ticket, please.';
export const IN_GERMAN = 'Ich möchte bitte zwei Karten für heute Abend bestellen.';

export function describeMessages(run) {
  describe('a glossary', () => {
    test('may be a file, an object or a data URL, and holds for its own instance only', async () => {
      const [plain, ...others] = await run(
        async ({ create }, [csv, text]) => {
          const glossaries = [
            undefined,
            new File([csv], 'terms.csv'),
            [{ en: 'ticket', de: 'Zauberticket' }],
            { ticket: 'Zauberticket' },
            `data:text/csv,${encodeURIComponent(csv)}`,
          ];
          const translators = await Promise.all(glossaries.map((glossary) => create({ glossary })));
          return Promise.all(translators.map((translator) => translator.translate(text)));
        },
        [GLOSSARY, TICKET],
      );
      expect(plain).not.toContain('Zauberticket');
      expect(others).toEqual(Array(4).fill(expect.stringContaining('Zauberticket')));
    });

    test('holds in both directions of a Conversation', async () => {
      const seen = await run(async ({ Conversation, models }, text) => {
        const glossary = [{ en: 'ticket', de: 'Zauberticket' }];
        const chat = await Conversation.create({ languages: { customer: 'de-AT', agent: 'en' }, models, glossary });
        const messages = [
          { sender: 'agent', text },
          { sender: 'customer', text: 'Ich möchte ein Zauberticket.' },
        ];
        return Promise.all(messages.map(async (message) => (await chat.translate(message)).text));
      }, TICKET);
      expect(seen).toEqual([expect.stringContaining('Zauberticket'), expect.stringMatching(/\bticket/i)]);
    });

    test('that is bad gets a typed error, and the next instance works', async () => {
      const { errors, text } = await run(async ({ Conversation, create, failure, hello, models }) => {
        const circular = {};
        circular.terms = circular;
        const glossaries = [
          new File(['en,de\nbox,Kiste\nbox,Karton'], 'terms.csv'),
          'no-such-terms.csv',
          new Blob(['<!doctype html>\n<title>Shop</title>']),
          new Blob([new Uint8Array(33 << 20)]),
          ...[7, '', new Map([['box', 'Kiste']]), circular],
        ];
        const errors = await Promise.all(glossaries.map((glossary) => failure(create({ glossary }))));
        const languages = { customer: 'de', agent: 'en' };
        errors.push(await failure(Conversation.create({ languages, models, glossary: { box: 'Kiste' } })));
        return { errors, text: await (await create({ glossary: ['Acme'] })).translate(hello) };
      });
      expect(errors).toMatchObject([
        { code: 'invalid-glossary', message: 'terms.csv: row 3: "box" is "Karton" in de, but row 2 says "Kiste"' },
        { code: 'missing-file', message: expect.stringContaining('no-such-terms.csv') },
        { code: 'html-page' },
        { code: 'too-long', message: expect.stringContaining('32 MiB') },
        ...Array(4).fill({ code: 'invalid-argument', message: expect.stringContaining('glossary') }),
        { code: 'invalid-glossary', message: expect.stringContaining('which languages') },
      ]);
      expect(text).toMatch(/^Hallo/);
    });
  });

  test("the product's name and brand are not translated, and a live Conversation takes a new product", async () => {
    const seen = await run(async ({ Conversation, create, failure, models }) => {
      const text = 'I would like the Large Coffee from Good Morning, please.';
      const product = { name: 'Large Coffee', brand: 'Good Morning', category: 'Drinks' };
      const settings = { product, quality: 'fast' };
      const chat = await Conversation.create({ languages: { customer: 'de', agent: 'en' }, models, ...settings });
      const translate = async (product) => {
        chat.product = product;
        return (await chat.translate({ sender: 'agent', text })).text;
      };
      return {
        both: await translate(chat.product),
        none: await translate(undefined),
        longName: await translate({ ...product, name: 'Coffee '.repeat(50) }),
        translator: await (await create(settings)).translate(text),
        error: await failure(translate({ name: 7 })),
      };
    });
    for (const name of ['Large Coffee', 'Good Morning']) {
      expect(seen.both).toContain(name);
      expect(seen.none).not.toContain(name);
    }
    expect(seen.longName).toContain('Good Morning');
    expect(seen.translator).toBe(seen.both);
    expect(seen.error).toMatchObject({ code: 'invalid-argument', message: expect.stringContaining('product.name') });
  });

  test("a message in the reader's language comes back as it is, also as a stream", async () => {
    const seen = await run(async ({ Conversation, create, models }, text) => {
      const chat = await Conversation.create({ languages: { customer: 'de', agent: 'en' }, models });
      const chunks = [];
      for await (const chunk of (await create()).translateStreaming(text)) chunks.push(chunk);
      return { chunks, result: await chat.translate({ sender: 'agent', text }) };
    }, IN_GERMAN);
    expect(seen).toMatchObject({ chunks: [IN_GERMAN], result: { text: IN_GERMAN, tokens: 0, warnings: [] } });
  });

  test('finishedLength covers the complete sentences of a growing message', async () => {
    const texts = ['Es kostet ca. 3', 'Danke 🙂. Es kommt z. B. mor'];
    const lengths = await run(async ({ Conversation, models }, texts) => {
      const chat = await Conversation.create({ languages: { customer: 'de', agent: 'en' }, models });
      return Promise.all(texts.map((text) => chat.finishedLength({ sender: 'customer', text })));
    }, texts);
    expect(texts.map((text, index) => text.slice(0, lengths[index]).trimEnd())).toEqual(['', 'Danke 🙂.']);
  });
}
