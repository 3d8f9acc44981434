// Reading and writing are tested in process, with capitals for a translation. The command runs the real engine.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { openCatalogue } from '../../tools/cli/catalogue/catalogue.ts';
import { splitMarkup } from '../../tools/cli/catalogue/markup.ts';
import { fileOutput } from '../../tools/cli/catalogue/output.ts';
import { readRows, withCells } from '../../tools/cli/catalogue/saved-rows.ts';
import { survey } from '../../tools/cli/catalogue/survey.ts';
import { translateCatalogue } from '../../tools/cli/catalogue/translate-catalogue.ts';
import { translateMarkup } from '../../tools/cli/catalogue/translate-markup.ts';
import { describeError } from '../../web/src/errors.ts';
import { readJson, temporaryFolder } from '../support/folders.js';
import { CLI, TINY_MODELS } from '../support/paths.js';
import { fromJsonl, runSotto, sotto, toJsonl } from '../support/sotto-command.js';

const lines = (...rows) => rows.map((row) => `${row}\n`).join('');
const cellsOf = (text) => Papa.parse(text, { delimiter: ',', skipEmptyLines: true }).data;

const SHOPIFY = lines(
  'Handle,Title,Body (HTML),Product Category,Type,Tags,Option1 Name,Option1 Value,Variant SKU,Image Alt Text',
  'coat,Warm coat,"<p>For <a href=""/a?b&amp;c"">cold</a>\ndays &amp; nights</p>",Clothing > Coats,Coat,"red, wool",Size,Small,\'007,Front',
  'coat,,,,,,,Large,"008",Back',
  'mug,Café mug,,,Mugs,,Title,Default Title,-9,',
);
const WOOCOMMERCE = lines(
  '\ufeffID,Type,SKU,Name,"Short description",Description,Categories,Parent,"Attribute 1 value(s)"',
  '7,variation,,"Shirt - red",,,,id:9,red',
  '9,variable,,Shirt,\'- soft,"One\r\\nTwo [gallery ids=""1,2""]","Sale, Clothes > Tops\\, shirts",,"red, blue\\, dark"',
  '10,variable,CAP,Cap,,,Hats,,',
  '11,"variation, virtual",,"Cap - red",,,,CAP,red',
);

function saved(content) {
  const path = join(temporaryFolder(), 'products.csv');
  writeFileSync(path, content);
  return path;
}

const shout = (text) => text.replace(/<\/?t\d+>|\{t\d+\}|(\p{L}+)/gu, (tag, word) => word?.toUpperCase() ?? tag);

/** The output, and the context that came with each text. */
async function translated(content, options = {}, translate = shout) {
  const catalogue = await openCatalogue(saved(content), options);
  const result = { text: '', categories: {}, descriptions: {} };
  const record = async (text, { category, description }) => {
    result.descriptions[text] = description;
    result.categories[text] = category;
    return { text: translate(text), warnings: [] };
  };
  const output = { rowsDone: 0, append: (text) => void (result.text += text) };
  await translateCatalogue(catalogue, await survey(catalogue), { translate: record, warn() {}, jobs: 1 }, output);
  return result;
}

describe('formats', () => {
  test("Shopify's prose is translated in its product's category, and all else is copied", async () => {
    const { text, categories, descriptions } = await translated(SHOPIFY);
    expect(text).toBe(
      lines(
        SHOPIFY.split('\n')[0],
        'coat,"WARM COAT","<p>FOR <a href=""/a?b&amp;c"">COLD</a> DAYS &amp; NIGHTS</p>",Clothing > Coats,Coat,"red, wool",Size,Small,\'007,"FRONT"',
        'coat,,,,,,,Large,"008","BACK"',
        'mug,"CAFÉ MUG",,,Mugs,,Title,Default Title,-9,',
      ),
    );
    expect(categories).toMatchObject({ 'Warm coat': 'Clothing > Coats', Back: 'Clothing > Coats', 'Café mug': 'Mugs' });
    expect(descriptions).toMatchObject({ 'Warm coat': 'For cold days & nights', Front: '' });
  });

  test("WooCommerce's escapes and shortcodes stay, and a variation finds its product anywhere", async () => {
    const { text, categories } = await translated(WOOCOMMERCE);
    expect(text.startsWith('\ufeffID,')).toBe(true);
    expect(cellsOf(text)[2].slice(3, 6)).toEqual(['SHIRT', "'- SOFT", 'ONE\r\\nTWO [gallery ids="1,2"]']);
    const path = 'Clothes > Tops, shirts';
    expect(categories).toMatchObject({ 'Shirt - red': path, '- soft': path, 'Cap - red': 'Hats' });
  });

  test('chosen lists keep their items, and the option of a product without variants stays', async () => {
    const withComma = (text) => `${shout(text)}, X`;
    const woo = await translated(WOOCOMMERCE, { columns: ['attribute 1 value(s)', 'Categories'] }, withComma);
    expect(cellsOf(woo.text)[2].slice(6)).toEqual([
      'SALE\\, X, CLOTHES\\, X > TOPS\\, SHIRTS\\, X',
      '',
      'RED\\, X, BLUE\\, DARK\\, X',
    ]);
    const shopify = await translated(SHOPIFY, { columns: ['Tags', 'Option1 Name', 'Option1 Value'] }, withComma);
    const [, coat, , mug] = cellsOf(shopify.text);
    expect([coat[1], coat[5], coat[7]]).toEqual(['Warm coat', 'RED X, WOOL X', 'SMALL, X']);
    expect(mug.slice(6, 8)).toEqual(['Title', 'Default Title']);
  });

  const PLAIN = lines('Name,Price,Category', 'Café mug,"1,50",Mugs');
  test.each([
    ["Shopify's newer headings", lines('Title,URL handle,Product category', 'Café mug,mug,Mugs')],
    ['a German WooCommerce', lines('ID,Typ,Artikelnummer,Name,Kategorien', '1,simple,,Café mug,Mugs')],
    ['semicolons and CRLF', 'sep=;\r\nName;Price;Category\r\nCafé mug;1,50;Mugs\r\n;;\r\n'],
    ['CR, and no last line end', PLAIN.trim().replaceAll('\n', '\r')],
    ['a title and a comment', `Product\n\n${PLAIN}# the end\n`],
    ['spaces before quotes', PLAIN.replaceAll(',"', ', "')],
    ['a repeated header', PLAIN + PLAIN],
    ['UTF-16 with tabs', '\ufeffName\tCategory\r\nCafé mug\tMugs\r\n', 'utf16le'],
    ['a named encoding', PLAIN, 'latin1', { encoding: 'iso-8859-15' }],
    ["Windows' encoding", PLAIN, 'latin1'],
    ['other headings', lines('Nimi,Ryhmä', 'Café mug,Mugs'), 'utf8', { columns: ['Nimi'], categoryColumn: 'Ryhmä' }],
  ])('a table with %s', async (_, content, encoding, options) => {
    const { text, categories } = await translated(Buffer.from(content, encoding), options);
    expect(categories).toEqual({ 'Café mug': 'Mugs' });
    expect(text).toBe((encoding === 'latin1' ? '\ufeff' : '') + content.replaceAll('Café mug', '"CAFÉ MUG"'));
  });

  test('the language tells the code page, also where only a late row needs one', async () => {
    const table = Buffer.from(`Name\n${'-\n'.repeat(40_000)}\xa3\xf3d\x9f\n`, 'latin1');
    const { rows } = await openCatalogue(saved(table), { from: 'pl' });
    let last;
    for await (last of rows());
    expect(last.cells).toEqual(['Łódź']);
  });

  test.each([
    ['', 'It is empty'],
    [Buffer.from('Name\nM\x9ftze\n', 'latin1'), 'It is neither UTF-8 nor windows-1252 text. Save it as "CSV UTF-8"'],
    [Buffer.concat([Buffer.from(PLAIN), Buffer.from('Thé\n', 'latin1')]), 'It is neither UTF-8 nor windows-1252'],
    ['a,b\n1,2\n', 'It has no column such as "Title", "Name" or "Description". Its headings are: a, b'],
    [`${SHOPIFY}x,"Cut`, 'line 6: A cell starts with a quotation mark'],
    [`${PLAIN}Mug, blue,2,Mugs\n`, 'line 3: It has more cells than the header'],
    [`${PLAIN}${'<div>'.repeat(50_001)},2,Mugs\n`, 'line 3: The row is over the limit of 50000 tags and line breaks'],
    [`${PLAIN}"${PLAIN.replaceAll('"', '').repeat(80_000)}`, 'line 3: The row is over the limit of 50000 tags'],
    [PLAIN, 'It has no column "Text". Its headings are: Name, Price, Category', { columns: ['Text'] }],
  ])('fault %# is named', async (content, message, options) => {
    expect(await translated(content, options).catch(describeError)).toContain(`products.csv: ${message}`);
  });

  test('any table comes back exactly, wherever its bytes are cut, and a cell can be changed alone', async () => {
    const cell = fc.string({ unit: fc.constantFrom('a', ',', '"', ' ', '\n', '\r', '\r\n', 'é'), maxLength: 6 });
    const table = fc.array(fc.array(cell, { minLength: 2, maxLength: 4 }), { minLength: 1, maxLength: 5 });
    const check = async (cells, newline, size) => {
      const text = Papa.unparse(cells, { newline });
      const rows = [];
      for await (const row of readRows(text.match(new RegExp(`.{1,${size}}`, 'gs')), ',')) rows.push(row);
      expect(rows.map((row) => row.cells)).toEqual(cells);
      expect(rows.map((row) => withCells(row, ',', new Map())).join('')).toBe(text);
      const changed = rows.map((row) => withCells(row, ',', new Map([[1, '"x,']]))).join('');
      expect(Papa.parse(changed, { delimiter: ',', newline }).data).toEqual(cells.map((row) => row.with(1, '"x,')));
    };
    const property = fc.asyncProperty(
      table,
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.integer({ min: 1, max: 30 }),
      check,
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('cells', () => {
  test.each([
    ['Salt & pepper <3', 'SALT & PEPPER <3'],
    ['<ul>\n<li>one<li><b>two</b></ul><!-- no -->', '<ul>\n<li>ONE<li><b>TWO</b></ul><!-- no -->'],
    ['<style>p{a:b}</style><img alt="a > b">hi', '<style>p{a:b}</style><img alt="a > b">HI'],
    [
      'use <code>a <b>b</b></code> or <i translate="no">c</i>',
      'USE <code>a <b>b</b></code> OR <i translate="no">c</i>',
    ],
    ['caf&eacute; &lt;b&gt;&nbsp;', 'CAFÉ &lt;B&gt;&nbsp;'],
    ['<b>one<br>two</b> three</span>', '<b>ONE<br>TWO</b> THREE</span>'],
  ])('%j keeps its markup', async (cell, expected) => {
    expect(await translateMarkup(cell, false, async (text) => shout(text))).toBe(expected);
  });

  test.each([
    ['<t1>B</t1> A', '<a href="x">B</a> A'],
    ['A B', 'A <a href="x">B</a>'],
    ['</t1>B<t1> A', 'A <a href="x">B</a>'],
    ['A B<t1>.</t1>', 'A <a href="x">B</a>'],
  ])('tags move with their words only if they come back well: %s', async (answer, expected) => {
    const translate = async (text) => (text === 'a <t1>b</t1>' ? answer : shout(text));
    expect(await translateMarkup('a <a href="x">b</a>', false, translate)).toBe(expected);
  });

  test('no markup, however broken, loses a character', () => {
    const bits = '<p> </p> <b> </b> <br/> </br> <code> </code> <svg> <script> <!-- --> <a x=" " < > / &amp; a \n \\n';
    const cell = fc.string({ unit: fc.constantFrom(' ', ...bits.split(' ')), maxLength: 12 });
    const rejoined = (text) => splitMarkup(text, true).map((piece) => piece.saved);
    const property = fc.property(cell, (text) => rejoined(text).join('') === text);
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  test.each(['=1+1', '+a', '-a', '@a', '\t=a', '＝a'])('%j is written as text, whoever made it', async (formula) => {
    const table = lines('Handle,Title,Body (HTML),SEO Title', `a,b,c,"${formula}"`);
    const { text } = await translated(table, {}, (source) => (source.length === 1 ? formula : source));
    const asHtml = `&#${formula.codePointAt(0)};${formula.slice(1)}`;
    expect(cellsOf(text)[1]).toEqual(['a', `'${formula}`, asHtml, `'${formula}`]);
  });
});

describe('the command', () => {
  const command = (file, models, ...more) => [
    ...['translate', '--from', 'en', '--to', 'de', '--models', models],
    ...['--catalogue', file, ...more],
  ];

  test('catalogue prints each product as plain text', async () => {
    expect(fromJsonl(await sotto(['catalogue', saved(SHOPIFY)]))).toEqual([
      { id: 'coat', name: 'Warm coat', description: 'For cold days & nights', category: 'Clothing > Coats' },
      { id: 'mug', name: 'Café mug', description: '', category: 'Mugs' },
    ]);
  });

  test('a pack that knows categories gets them', async () => {
    const models = temporaryFolder(TINY_MODELS);
    const manifest = join(models, 'tiny-t5/manifest.json');
    const context = { turn: 3, category: 4, informal: 5, turn_tokens: 8 };
    writeFileSync(manifest, JSON.stringify({ ...readJson(manifest), context }));
    const [source, category] = ['Blue jacket', 'Pizza > Coffee > Movie tickets'];
    const input = toJsonl([{ source, category }, { source }]);
    const args = command(saved(lines('Name,Category', `${source},${category}`, `${source},`)), models);
    const [table, rows] = await Promise.all([sotto(args), sotto([...args.slice(0, -2), '--jsonl'], { input })]);
    const expected = fromJsonl(rows).map((row) => row.translation);
    expect(expected[0]).not.toBe(expected[1]);
    expect(cellsOf(table).map(([name]) => name)).toEqual(['Name', ...expected]);
  });

  test('a killed run goes on where it was, and the catalogue itself is never the output', async () => {
    const rows = Array.from({ length: 600 }, (_, index) => `${index},Thank you.`);
    const file = saved(lines('SKU,Name', ...rows));
    const out = `${file}.de`;
    const args = command(file, TINY_MODELS, '--out', out);
    // It dies with its second batch written and not yet recorded.
    const killer = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
      const rename = fs.renameSync; let calls = 0;
      fs.renameSync = (...paths) => (++calls === 2 ? process.kill(process.pid, 'SIGKILL') : rename(...paths));
      syncBuiltinESMExports();`;
    const launcher = [process.execPath, '--import', `data:text/javascript,${encodeURIComponent(killer)}`, CLI];
    await runSotto(args, { launcher });
    expect(existsSync(out)).toBe(false);
    const partial = readFileSync(`${out}.partial`, 'utf8');
    expect(cellsOf(partial)).toHaveLength(512);
    writeFileSync(`${out}.partial`, partial.replace('SKU', 'sku'));

    expect((await runSotto(args)).stderr).toContain('Going on after 255 of 600 rows.');
    const [, [, translation]] = cellsOf(partial);
    expect(translation).not.toBe('Thank you.');
    const expected = rows.map((_, index) => [`${index}`, translation]);
    expect(cellsOf(readFileSync(out, 'utf8'))).toEqual([['sku', 'Name'], ...expected]);
    expect(readdirSync(join(file, '..'))).toEqual(['products.csv', 'products.csv.de']);

    const refused = await runSotto(command(file, TINY_MODELS, '--out', file));
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('names the catalogue itself') });
  });

  test('the work of a run with other input or settings is not used', () => {
    const out = join(temporaryFolder(), 'de.csv');
    fileOutput(out, 'one').append('a\n', 1);
    expect(fileOutput(out, 'one').rowsDone).toBe(1);
    const other = fileOutput(out, 'other');
    other.append('b\n', 1);
    other.finish();
    expect([other.rowsDone, readFileSync(out, 'utf8')]).toEqual([0, 'b\n']);
  });

  test('a catalogue passes through a heap that is smaller than the file', async () => {
    const address = `https://shop.example/${'x'.repeat(9000)}`;
    const row = (_, index) => `product-number-${index},${index % 1000 ? '12' : 'Thank you.'},${address}\n`;
    const file = saved(`Handle,Title,Image Src\n${Array.from({ length: 5000 }, row).join('')}`);
    const launcher = [process.execPath, '--max-old-space-size=40', CLI];
    const written = await sotto(command(file, TINY_MODELS), { launcher });
    expect(written.split('\n')).toHaveLength(5002);
    expect(written.includes('Thank you.')).toBe(false);
  });
});
