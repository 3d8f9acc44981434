/** What a catalogue's columns hold. WooCommerce heads them in the language of the shop's administrator. */
import { plainWords } from '../../../web/src/tables/headings.js';

/** Headings without case, accents and spaces. Where a table has several for one field, the earliest here counts. */
const HEADINGS = {
  handle: 'handle urlhandle',
  id: 'id productid itemid',
  sku: 'sku ugs artikelnummer artikelnr articlenumber itemnumber productcode',
  type: 'type typ tipo rodzaj producttype',
  parent: 'parent parentsku ubergeordnetesprodukt superior genitore hoofd ascendente nadrzedny',
  name: `title name productname producttitle itemname titel produktname artikelname bezeichnung nom titre nombre titulo
    nome naam nazwa product produkt item`,
  description: `bodyhtml description productdescription longdescription descriptionhtml body beschreibung
    produktbeschreibung descripcion descrizione beschrijving descricao opis`,
  summary: `shortdescription kurzbeschreibung descriptioncourte descripcioncorta brevedescrizione kortebeschrijving
    descricaocurta krotkiopis`,
  category: 'productcategory category categorypath kategorie categorie categoria kategoria',
  categories: 'categories productcategories kategorien categorias categorieen',
  googleCategory: 'googleshoppinggoogleproductcategory googleproductcategory',
  tags: 'tags schlagworter etiquettes etiquetas tag tagi',
  seoTitle: 'seotitle metatitle',
  seoDescription: 'seodescription metadescription',
  imageText: 'imagealttext',
  purchaseNote: 'purchasenote hinweiszumkauf notedecommande notadecompra',
  buttonText: 'buttontext libelledubouton textodelboton',
};

export type Field = keyof typeof HEADINGS;

/** Prose that shoppers read. Options, attributes, tags and categories are also keys, on which an import matches. */
const TRANSLATED: Field[] = [
  'name',
  'description',
  'summary',
  'seoTitle',
  'seoDescription',
  'imageText',
  'purchaseNote',
  'buttonText',
];

const FIELDS = Object.entries(HEADINGS).map(([field, keys]) => ({ field: field as Field, keys: keys.split(/\s+/) }));

export interface ColumnChoice {
  /** The headings to translate, in place of the defaults. */
  columns?: string[];
  categoryColumn?: string;
}

export interface Layout {
  shop: 'shopify' | 'woocommerce' | 'other';
  headings: string[];
  places: Partial<Record<Field, number>>;
  /** The places of the columns to translate. */
  translated: number[];
}

const keyOf = (heading: string) => plainWords(heading.slice(0, 200)).join('');

function findPlaces(headings: string[]): Layout['places'] {
  const present = headings.map(keyOf);
  const places: Layout['places'] = {};
  for (const { field, keys } of FIELDS) {
    const key = keys.find((candidate) => present.includes(candidate));
    if (key) places[field] = present.indexOf(key);
  }
  return places;
}

/** How much a row looks like the header. */
export function rateHeader(cells: string[], { columns = [] }: ColumnChoice): number {
  const chosen = columns.map(keyOf);
  return Object.keys(findPlaces(cells)).length + cells.filter((cell) => chosen.includes(keyOf(cell))).length;
}

function shopOf(places: Layout['places']): Layout['shop'] {
  const has = (field: Field) => field in places;
  if (has('handle')) return 'shopify';
  const isTyped = has('type') && (has('id') || has('sku') || has('parent'));
  return isTyped || has('categories') || has('summary') ? 'woocommerce' : 'other';
}

export function findLayout(headings: string[], { columns, categoryColumn }: ColumnChoice): Layout {
  const known = `Its headings are: ${headings.map((heading) => heading.slice(0, 60)).join(', ')}`;
  const placeOf = (name: string) => {
    const place = headings.findIndex((heading) => keyOf(heading) === keyOf(name));
    if (place < 0) throw new Error(`It has no column "${name}". ${known}`);
    return place;
  };
  const places = findPlaces(headings);
  const shop = shopOf(places);
  if (categoryColumn !== undefined) places.category = placeOf(categoryColumn);
  const translated = columns?.map(placeOf) ?? TRANSLATED.flatMap((field) => places[field] ?? []);
  if (translated.length === 0) throw new Error(`It has no column such as "Title", "Name" or "Description". ${known}`);
  return { shop, headings, places, translated };
}

/** Whether a column's cells are lists, with commas between their items. */
export function holdsLists({ shop, headings, places }: Layout, place: number): boolean {
  if (place === places.tags || place === places.categories) return true;
  // "Attribute 1 value(s)", "Attribut 1 Wert(e)", "Valeur(s) de l’attribut 1".
  const isValues = /\d/.test(headings[place] ?? '') && /\p{L}\((s|e|es|i|n)\)/u.test(headings[place] ?? '');
  return shop === 'woocommerce' && (isValues || place === places.category);
}

export const isOption = ({ headings }: Layout, place: number) => /^option\d/.test(keyOf(headings[place] ?? ''));
