/** The words with which people label a glossary, in English and in the languages that its shops most often use. */

/** No label is longer, so most terms and all prose need no closer look. */
const MAX_LABEL_LENGTH = 40;

/** Without letter case, accents, spaces and punctuation. */
const key = (text: string) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');

/** `labels` has commas between phrases. */
function oneOf(labels: string): (text: string) => boolean {
  const keys = new Set(labels.split(',').map(key));
  return (text) => text.length <= MAX_LABEL_LENGTH && keys.has(key(text));
}

export const isSource = oneOf(`source, src, from, original, quelle, ausgangstext, ausgangsbegriff, origen, origine,
  origem, bron`);
export const isTarget = oneOf(`target, tgt, trg, to, translation, translations, translated, ziel, zieltext, zielbegriff,
  übersetzung, cible, traduction, destino, traducción, traduzione, tradução, doel, vertaling`);
/** Says no more than that the column holds terms. */
export const isTerm = oneOf(`term, terms, word, words, phrase, text, name, names, product, preferred, required, begriff,
  begriffe, benennung, wort, terme, mot, término, termine, termo, woord`);
export const isLanguage = oneOf('language, lang, locale, sprache, langue, idioma, lingua, taal');
export const isNote = oneOf(`note, notes, comment, comments, description, definition, context, example, remark, remarks,
  type, category, reason, notiz, notizen, kommentar, anmerkung, bemerkung, hinweis, beschreibung, kontext, beispiel,
  remarque, commentaire, nota, notas, comentario, opmerking`);

/** Means the same as a heading, in a note, and in place of a translation. */
export const isDoNotTranslate = oneOf(`do not translate, don't translate, never translate, no translate, not translated,
  never translated, no translation, non-translatable, untranslatable, dnt, keep as is, nicht übersetzen, nie übersetzen,
  ne pas traduire, no traducir, non tradurre, não traduzir, niet vertalen`);
/** Means that only as a heading. */
export const isKeep = oneOf('keep, protect, protected, untranslated, brand, brands, brand names, marken, markennamen');
export const isTranslate = oneOf('translate, translatable, übersetzen');

const isYes = oneOf('yes, y, x, 1, true, ja, j, wahr, oui, vrai, sí, sim, verdadero, vero, waar');
const isNo = oneOf('no, n, 0, false, nein, falsch, non, faux, não, falso, nee, onwaar');

/** Undefined if the cell says neither. */
export function yesOrNo(cell: string): boolean | undefined {
  if (isYes(cell) || /^[✓✔✅☑]/u.test(cell) || isDoNotTranslate(cell)) return true;
  return isNo(cell) ? false : undefined;
}
