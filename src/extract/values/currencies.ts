/** Currency signs and their ISO 4217 codes. */

const OWN_SIGNS = new Map(
  Object.entries({
    '€': 'EUR',
    '£': 'GBP',
    '₹': 'INR',
    '₽': 'RUB',
    '₩': 'KRW',
    '₺': 'TRY',
    '₪': 'ILS',
    '₴': 'UAH',
    '₫': 'VND',
    '฿': 'THB',
    円: 'JPY',
    zł: 'PLN',
    Kč: 'CZK',
    US$: 'USD',
    C$: 'CAD',
    CA$: 'CAD',
    A$: 'AUD',
    AU$: 'AUD',
    NZ$: 'NZD',
    HK$: 'HKD',
    R$: 'BRL',
    Euro: 'EUR',
    euros: 'EUR',
  }),
);

const CROWNS = { SE: 'SEK', NO: 'NOK', DK: 'DKK', IS: 'ISK' };

/** Signs that several currencies share, by the region of the page's locale. */
const SHARED_SIGNS = new Map<string, Readonly<Record<string, string>>>([
  [
    '$',
    { US: 'USD', CA: 'CAD', AU: 'AUD', NZ: 'NZD', MX: 'MXN', AR: 'ARS', CL: 'CLP', CO: 'COP', SG: 'SGD' },
  ],
  ['¥', { JP: 'JPY', CN: 'CNY' }],
  ['kr', CROWNS],
  ['kr.', CROWNS],
]);

let isoCodes: ReadonlySet<string> | undefined;

function isIsoCode(sign: string): boolean {
  isoCodes ??= new Set(Intl.supportedValuesOf('currency'));
  return isoCodes.has(sign);
}

export function isCurrency(sign: string): boolean {
  return OWN_SIGNS.has(sign) || SHARED_SIGNS.has(sign) || isIsoCode(sign);
}

export function currencyOf(sign: string, locale: string | undefined): string | undefined {
  const byRegion = SHARED_SIGNS.get(sign);
  if (!byRegion) return isIsoCode(sign) ? sign : OWN_SIGNS.get(sign);
  if (!locale) return undefined;
  // Swedish implies Sweden's crown, but English does not imply any one dollar.
  const { region } = sign === '$' ? new Intl.Locale(locale) : new Intl.Locale(locale).maximize();
  return byRegion[region ?? ''];
}
