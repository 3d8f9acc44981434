import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readGlossary } from '../../dist/web/glossary-reader.js';

const EN_DE = { source: 'en', target: 'de' };

/** The glossary with each row as an object, so that the order of the columns does not matter. */
function read(file, sides = {}) {
  const content = typeof file === 'string' || Buffer.isBuffer(file) ? file : JSON.stringify(file, null, 1);
  try {
    const { languages, rows, names } = readGlossary(Buffer.from(content), sides);
    const toObject = (row) =>
      Object.fromEntries(row.flatMap((term, index) => (term ? [[languages[index], term]] : [])));
    return { rows: rows.map(toObject), names };
  } catch (error) {
    const messages = [];
    for (let cause = error; cause; cause = cause.cause) messages.push(cause.message);
    return messages.join(': ');
  }
}

const ROWS = [
  { en: 'parcel', de: 'Päckchen' },
  { en: 'gift card', de: 'Gutschein' },
];
const PAIRS = { rows: ROWS, names: [] };
const WITH_NAME = { rows: ROWS, names: ['Acme'] };
const BODY = 'parcel,Päckchen\ngift card,Gutschein\n';
const CSV = `en,de\n${BODY}`;
const TSV = CSV.replaceAll(',', '\t');
const SEMICOLONS = CSV.replaceAll(',', ';');

describe('a table', () => {
  test.each([
    ['commas', CSV],
    ['Excel\'s "CSV UTF-8"', `\ufeff${SEMICOLONS.replaceAll('\n', '\r\n')}`],
    ['Excel\'s "Unicode Text"', Buffer.from(`\ufeff${TSV.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${CSV}`, 'utf16le').swap16()],
    ['mixed line ends', 'en,de\r\nparcel,Päckchen\rgift card,Gutschein'],
    ['a sep= line', `sep=;\n${SEMICOLONS}`],
    ['a title with commas over semicolons', `Terms, names, and more\n\nExported;today\n${SEMICOLONS}`],
    ['a title that is a heading too', `Terms,\n,\n${CSV}`],
    ['two rows of headings', `Source,Target\nEnglish,German\n${BODY}`],
    [
      'comments, a fence and empty rows',
      `\`\`\`csv\n# A, B\nen,de\n,\nparcel,Päckchen\n \n# Money\ngift card,Gutschein\n\`\`\``,
    ],
    ['spaces and quotes', 'en, de, note\n"parcel" , "Päckchen", "a, ""b"""\n gift\u00a0 card,"Gutschein\n", c'],
    ['decomposed accents', CSV.normalize('NFD')],
    ['ragged rows', 'en,de,fr,note\nShipping\nparcel,Päckchen\ngift card,Gutschein,,paid, and printed,,\nbox,,-,\n'],
    ['cells that wait for a translation', 'en,de,fr\nparcel,Päckchen,#N/A\ngift card,Gutschein,?\nbox,TBD,n/a'],
    [
      'other columns',
      'ID,No.,Term [en],Description [en],Term [de],Owner\n1,1,parcel,A,Päckchen,B\n2,2,gift card,,Gutschein',
    ],
    ['a margin of empty columns', ',,\n,en,de\n,parcel,Päckchen\n,gift card,Gutschein'],
    ['a repeated header', CSV.replace('gift', 'en,de\ngift')],
    ['Markdown', '| en | de |\n|---|:--|\n| parcel | Päckchen |\n| gift card | Gutschein |'],
    [
      'a language in each row',
      'source,target,source_lang,target_lang\nparcel,Päckchen,en,de\ngift card,Gutschein,EN,German',
    ],
    ['no header, and a language in each row', BODY.replaceAll('\n', ',en,de\n')],
    ['term, language and translation', 'term,language,translation\nparcel,de,Päckchen\ngift card,de,Gutschein'],
  ])('with %s', (_, file) => expect(read(file, file.includes('translation') ? { source: 'en' } : {})).toEqual(PAIRS));

  test.each([
    ['EN,DE', 'en', 'de'],
    ['en-US,de_at', 'en-US', 'de-AT'],
    ['English,German', 'en', 'de'],
    ['Englisch,Deutsch', 'en', 'de'],
    ['anglais,Français', 'en', 'fr'],
    ['English (US),Portuguese (Brazil)', 'en-US', 'pt-BR'],
    ['English (en),German (formal)', 'en', 'de'],
    ['Source (EN),Target (DE)', 'en', 'de'],
    ['term_en,termDe', 'en', 'de'],
    ['English term,German translation', 'en', 'de'],
    ['日本語,Simplified Chinese', 'ja', 'zh-Hans'],
    ['eng,CZ', 'en', 'cs'],
    ['id,no', 'id', 'no'],
    ['Term,Deutsch', 'en', 'de'],
  ])('headed %s', (header, first, second) => {
    expect(read(`${header}\nparcel,Paket`).rows).toEqual([{ [first]: 'parcel', [second]: 'Paket' }]);
  });

  test.each([
    ['Product,Term,Translation,Name', 'shoes,parcel,Paket,Kim', EN_DE],
    ['# ,Code,source,target,required', '1,AB,parcel,Paket,yes', EN_DE],
    ['en,de,Source,Product', 'parcel,Paket,a leaflet,shoes', { source: 'fr', target: 'de' }],
    ['Begriff,English', 'Paket,parcel', EN_DE],
  ])('headed %s has its terms in two of the columns', (header, row, sides) => {
    expect(read(`${header}\n${row}`, sides)).toEqual({ rows: [{ en: 'parcel', de: 'Paket' }], names: [] });
  });

  test.each(['source,target\n', 'Begriff,Übersetzung\n', 'English,Translation\n', ''])(
    'headed %j takes the direction of its translator, and is ambiguous without one',
    (header) => {
      expect(read(header + BODY, EN_DE)).toEqual(PAIRS);
      expect(read(header + BODY, { source: 'en' })).toMatch(/^row \d: .*which languages "parcel" and "Päckchen"/);
    },
  );

  test.each([
    'en,de,Do not translate\nparcel,Päckchen,no\nAcme,,x\ngift card,Gutschein,',
    'en;de;Nicht übersetzen\nparcel;Päckchen;FALSCH\nAcme;Acme;WAHR\ngift card;Gutschein;FALSCH',
    'en,de,Translate?\nparcel,Päckchen,yes\nAcme,,no\ngift card,Gutschein,',
    'en,de,Never translate\nparcel,Päckchen,Acme\ngift card,Gutschein,',
    'en,de,Comment\nparcel,Päckchen,\nAcme,,Don’t translate!\ngift card,Gutschein,',
  ])('with a name: %j', (file) => expect(read(file)).toEqual(WITH_NAME));

  test.each([
    'Acme\nSmith, Jones & Co\nBrand\n',
    'Do not translate\nAcme\n"Smith, Jones & Co"\nBrand',
    'Our names\n\nTerm\nAcme\nSmith, Jones & Co\nBrand',
    'Acme;;\nSmith, Jones & Co;;\nBrand;;',
    'term,note\nAcme,ours\n"Smith, Jones & Co"\nBrand,',
  ])('that is a list of names: %j', (file) => {
    expect(read(file, EN_DE)).toEqual({ rows: [], names: ['Acme', 'Smith, Jones & Co', 'Brand'] });
  });

  test('may keep a term in one language, have synonyms, and tell a brand from a word', () => {
    expect(read('en,de,fr\nSale,DNT,soldes\nparcel; package,Paket\nbox,Paket\nApple,Apple\napple,Apfel').rows).toEqual([
      { en: 'Sale', de: 'Sale', fr: 'soldes' },
      { en: 'parcel', de: 'Paket' },
      { en: 'package', de: 'Paket' },
      { en: 'box', de: 'Paket' },
      { en: 'Apple', de: 'Apple' },
      { en: 'apple', de: 'Apfel' },
    ]);
  });

  test('may repeat a row, and give the translations of a term in separate rows', () => {
    expect(read('en,de,fr\nbox,Kiste,\nbox,,boîte\nBox,Kiste,Boîte').rows).toHaveLength(3);
  });

  test('in a legacy encoding is read while only its notes show it', () => {
    expect(read(Buffer.from('en;de;note\nparcel;Paket;größer', 'latin1')).rows).toEqual([
      { en: 'parcel', de: 'Paket' },
    ]);
  });

  test.each(['en,de\n', '[]', '{}'])('may be empty: %j', (file) => {
    expect(read(file)).toEqual({ rows: [], names: [] });
  });

  test('gives back any terms, however a spreadsheet saves them', () => {
    const term = fc.stringMatching(/^[a-zÀ-Ö"'„易][a-z,"'. ß/#-]{0,8}[A-Z"]9$/).filter((text) => !text.includes('  '));
    const pairs = fc.uniqueArray(fc.tuple(term, term, fc.string()), { selector: ([en]) => en.toLowerCase() });
    const style = fc.record({
      separator: fc.constantFrom(',', ';', '\t'),
      lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
      encoding: fc.constantFrom('utf8', 'utf16le'),
      title: fc.constantFrom([], [['Terms; old, new'], []]),
      quoteAll: fc.boolean(),
    });
    const property = fc.property(pairs, style, (rows, { separator, lineEnd, encoding, title, quoteAll }) => {
      const quote = (cell) =>
        quoteAll || cell.includes('"') || cell.includes(separator) ? `"${cell.replaceAll('"', '""')}"` : cell;
      const lines = [...title, ['English', 'de', 'Notes'], ...rows].map((row) => row.map(quote).join(separator));
      const file = Buffer.from(`\ufeff${lines.join(lineEnd)}`, encoding);
      expect(read(file)).toEqual({ rows: rows.map(([en, de]) => ({ en, de })), names: [] });
    });
    fc.assert(property, { seed: 5, numRuns: 300 });
  });
});

describe('JSON', () => {
  const map = { parcel: 'Päckchen', 'gift card': 'Gutschein' };
  const each = (toItem) => ROWS.map(({ en, de }) => toItem(en, de));
  test.each(
    [
      ROWS,
      each((en, de) => ({ id: 7, English: en, German: de, note: { by: 'us' }, tags: ['a'] })),
      each((term, de) => ({ term, translations: { de } })),
      each((source, target) => ({ source, target, sourceLanguage: 'en', targetLanguage: 'de' })),
      [['en', 'de'], ...each((en, de) => [en, de])],
      Object.fromEntries(each((en, de) => [en, { de }])),
      { en: each((en) => en), de: each((_, de) => de) },
      { en: { a: 'parcel', b: 'gift card' }, de: { a: 'Päckchen', b: 'Gutschein' } },
      { de: map },
      { en: { de: map } },
      { 'en-de': map },
      { name: 'Shop', version: 2, languages: ['en', 'de'], terms: ROWS },
      { glossary: { source_lang: 'en', target_lang: 'de', entries: map } },
    ].map((shape) => [shape]),
  )('as %j', (shape) => expect(read(shape)).toEqual(PAIRS));

  test.each([
    [[null, ...ROWS, 'Acme']],
    [[...ROWS, { en: 'Acme', doNotTranslate: true }]],
    [{ ...map, Acme: null }],
    [{ ...map, version: 1, keep: ['Acme'] }],
    [{ doNotTranslate: ['Acme'], translations: { de: map } }],
  ])('with a name: %j', (shape) => expect(read(shape, EN_DE)).toEqual(WITH_NAME));

  test('may have terms that are also the names of parts', () => {
    expect(read({ data: { de: 'Daten' }, polish: { de: 'Politur' } }).rows).toEqual([
      { en: 'data', de: 'Daten' },
      { en: 'polish', de: 'Politur' },
    ]);
  });
});

test.each([
  ['two translations', `Title\n\n${CSV}Parcel,Paket`, /^row 6: "Parcel" is "Paket" in de, but row 4 says "Päckchen"/],
  ['two translations in a cell', 'en,de\nparcel,Paket; Päckchen', /^row 2: .*more than one translation/],
  ['two columns of a language', 'en,de,German\nbox,Box,Box\nparcel,Paket,Päckchen', /^row 3: Both "Paket" and/],
  ['a name with a translation', 'en,de,keep\nAcme,Gipfel,yes', /^row 2: .*never translated.*Gipfel/],
  ['a name that another row translates', 'en,de,keep\nAcme,Gipfel,\nAcme,,yes', /^row 2: .*in row 3 it is never/],
  ['an unclear mark', 'en,de,keep\nAcme,,yes\nSale,,maybe', /^row 3: "maybe"/],
  ['a misspelt language', `en,Germn\n${BODY}`, /^row 1: Column 2, "Germn"/],
  ['three columns and no header', 'parcel,Paket,colis', /^row 1: .*no header/],
  ['an unquoted comma', `${CSV}shoes, red,Schuhe`, /^row 4: .*more cells/],
  ['an unquoted comma before a note', 'en,de,note\nshoes, red,Schuhe, new', /^row 2: .*more cells/],
  ['an open quote', 'en,de\n"parcel,Paket\nbox,Kiste', /^row 2: .*quotation mark/],
  ["a spreadsheet's error", 'en,de\nparcel,#REF!', /^row 2: #REF!/],
  ['a legacy encoding', Buffer.from(CSV, 'latin1'), /^row 2: .*not UTF-8.*"CSV UTF-8"/],
  ['no content', '\ufeff\r\n', /empty/],
  ['a workbook', 'PK\x03\x04\x14\0', /not UTF-8 text.*"CSV UTF-8"/],
  ['too long a term', `en,de\nparcel,${'a'.repeat(201)}`, /^row 2: .*limit is 200/],
  ['too many rows', `${'\n'.repeat(1_100_000)}Acme`, /more than 1048576 rows/],
  ['two translations in JSON', [...ROWS, { en: 'parcel', de: 'Paket' }], /^row 3: .*row 1 says/],
  ['a key with two values', '{\n"parcel": "Paket",\n"parcel": "Päckchen"}', /^line 3: .*Duplicate key 'parcel'/],
  ['a trailing comma', '[\n"Acme",\n]', /^line 3: It is not valid JSON/],
  ['a comment in JSON', '// Ours\n["Acme"]', /^line 1: It is not valid JSON/],
  ['a misspelt key', [{ en: 'parcel', Germn: 'Paket' }], /^row 1: "Germn"/],
  ['an unknown part', { terms: ROWS, forbidden: ['cheap'] }, /^"forbidden" is neither/],
  ['lists of different lengths', { en: ['parcel', 'box'], de: ['Paket'] }, /differ in length/],
  ['an object for a term', { terms: [{ en: 'parcel', de: { one: 'Paket' } }] }, /^terms, row 1: Expected a text/],
])('a glossary with %s is refused, with the place and the cause', (_, file, message) => {
  expect(read(file, EN_DE)).toMatch(message);
});
