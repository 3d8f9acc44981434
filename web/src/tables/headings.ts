/** How people head the columns of a table: in any letter case and spelling, and with languages by tag or by name. */

/** Not every ISO code: "to", "nr" and "or" head other columns more often than they mean a language. */
const LANGUAGES =
  `af am ar az be bg bn bs ca cs cy da de el en es et eu fa fi fil fr ga gl gu he hi hr hu hy id is it ja
  ka kk km kn ko lb lo lt lv mk ml mn mr ms mt my nb ne nl nn no pa pl ps pt ro ru si sk sl sq sr sv sw ta te th tl tr
  uk ur uz vi zh`.split(/\s+/);
const VARIETIES = 'en-US en-GB de-AT de-CH es-ES es-MX fr-CA nl-BE pt-BR pt-PT zh-Hans zh-Hant'.split(' ');
/** A language's name is known in these, and in the language itself. */
const NAMING_LANGUAGES = 'en de fr es it nl pt pl cs sv da'.split(' ');
/** Countries that people write for their language. */
const COUNTRIES = { cn: 'zh', cz: 'cs', dk: 'da', gr: 'el', jp: 'ja', kr: 'ko', se: 'sv', ua: 'uk' };

/** The words of a text, in lower case and without accents. "doNotTranslate" and "Do_not_translate" give the same. */
export function plainWords(text: string): string[] {
  const spaced = text.replace(/(?<=\p{Ll}{2})(?=\p{Lu})/gu, ' ');
  const plain = spaced.normalize('NFKD').replace(/[\u0300-\u036f'’]/g, '');
  return plain.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** "Chinese (Simplified)" and "Simplified Chinese" have the same key. */
const nameKey = (words: string[]) => words.toSorted().join(' ');

function listNames(): Map<string, string> {
  const names = new Map<string, string>();
  const add = (locale: string, tags: string[]) => {
    for (const languageDisplay of ['dialect', 'standard'] as const) {
      const display = new Intl.DisplayNames([locale, 'en'], { type: 'language', languageDisplay });
      for (const tag of tags) {
        const key = nameKey(plainWords(display.of(tag) ?? tag));
        if (!names.has(key)) names.set(key, tag);
      }
    }
  };
  for (const locale of NAMING_LANGUAGES) add(locale, [...LANGUAGES, ...VARIETIES]);
  for (const language of LANGUAGES) add(language, [language]);
  return names;
}

let names: Map<string, string> | undefined;

function fromName(words: string[]): string | undefined {
  return (names ??= listNames()).get(nameKey(words));
}

function fromTag([first = '', ...subtags]: string[]): string | undefined {
  if (!/^[a-z]{2,3}( (hans|hant|latn|cyrl))?( [a-z]{2}| 419)?$/.test([first, ...subtags].join(' '))) return undefined;
  if (first === 'fil' || LANGUAGES.includes(first)) return new Intl.Locale([first, ...subtags].join('-')).baseName;
  if (subtags.length > 0) return undefined;
  // Three-letter codes such as "deu" and "ger" become two letters. Only the common ones: "cat" is a category.
  if (/^(eng|deu|ger|fra|fre|spa|ita|nld|dut|por|pol|ces|rus|jpn|kor|zho)$/.test(first)) {
    return new Intl.Locale(first).language;
  }
  return COUNTRIES[first as keyof typeof COUNTRIES];
}

/** The BCP 47 tag for words such as "en", "pt BR", "Deutsch", "English US", "German de" or "de German". */
export function languageOf(words: string[]): string | undefined {
  if (words.length === 0) return undefined;
  const whole = fromTag(words) ?? fromName(words);
  if (whole || words.length === 1) return whole;
  const leading = fromName(words.slice(0, 1));
  const [name, rest] = leading ? [leading, words.slice(1)] : [fromName(words.slice(-1)), words.slice(0, -1)];
  if (!name) return undefined;
  return rest[0] === name ? fromTag(rest) : fromTag([name, ...rest]);
}
