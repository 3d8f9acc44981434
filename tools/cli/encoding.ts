/** Reads a file as text. Excel's plain "CSV" is in the Windows code page of its user's language, and does not say so. */
import { createReadStream } from 'node:fs';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';

const ADVICE = 'Save it as "CSV UTF-8", or name its encoding, as in: --encoding macintosh';
/** The scripts and languages that use each code page other than western Europe's. */
const CODE_PAGES = {
  'windows-1250': 'bs cs hr hu pl ro sk sl sq',
  'windows-1251': 'Cyrl',
  'windows-1253': 'Grek',
  'windows-1254': 'az tr',
  'windows-1255': 'Hebr',
  'windows-1256': 'Arab',
  'windows-1257': 'et lt lv',
  'windows-1258': 'vi',
  'windows-874': 'Thai',
  big5: 'Hant',
  'euc-kr': 'Kore',
  gbk: 'Hans',
  shift_jis: 'Jpan',
};
const BEYOND_ASCII = /[^\p{ASCII}]/gu;
/** What another encoding looks like: a control, UTF-8's pairs, a row of accents, or a capital or a sign inside a word. */
const GARBLED =
  /[\x80-\x9f]|[ÂÃÄÅ][\xa0-\xbf]|â€|[À-ÿ]{4,}|(?<=[A-Za-z])[^\p{ASCII}\p{Ll}\p{Lo}\p{M}\p{Pd}\s’´…®™·×](?=[a-z])/gu;
const MOST_GARBLED = 0.1;

/** The file's text in pieces. A byte order mark overrules `encoding`, and stays in the text. */
export async function* readText(path: string, encoding: string): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  const decode = (bytes?: Buffer) => {
    decoder ??= new TextDecoder((bytes && getBOMEncoding(bytes)) ?? encoding, { fatal: true, ignoreBOM: true });
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw new TypeError(`It is not ${decoder.encoding.toUpperCase()} text. ${ADVICE}`);
    }
  };
  for await (const bytes of createReadStream(path)) yield decode(bytes as Buffer);
  yield decode();
}

function codePageOf(tag: string): string {
  const { language, script = '' } = new Intl.Locale(tag.replaceAll('_', '-')).maximize();
  const uses = (users: string) => users.split(' ').some((user) => user === language || user === script);
  return Object.entries(CODE_PAGES).find(([, users]) => uses(users))?.[0] ?? 'windows-1252';
}

/** Of the characters that differ between encodings. */
async function garbledShare(path: string, encoding: string): Promise<number> {
  let [garbled, all] = [0, 1];
  for await (const piece of readText(path, encoding)) {
    garbled += piece.match(GARBLED)?.join('').length ?? 0;
    all += piece.match(BEYOND_ASCII)?.length ?? 0;
  }
  return garbled / all;
}

async function isUnicode(path: string): Promise<boolean> {
  try {
    for await (const piece of readText(path, 'utf-8')) if (piece.includes('\0')) break;
    return true;
  } catch (error) {
    if (error instanceof TypeError) return false;
    throw error;
  }
}

/** UTF-8 if all of the file is, else the code page of `language`, unless that makes nonsense of it. */
export async function findEncoding(path: string, language = 'en'): Promise<string> {
  if (await isUnicode(path)) return 'utf-8';
  const page = codePageOf(language);
  if ((await garbledShare(path, page)) > MOST_GARBLED)
    throw new Error(`It is neither UTF-8 nor ${page} text. ${ADVICE}`);
  return page;
}
