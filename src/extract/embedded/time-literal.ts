import type { Literal } from '../../rdf/term.js';
import { literal } from '../../rdf/term.js';
import { xsd } from '../../rdf/vocabulary.js';

const MONTH = String.raw`\d{4}-(?:0[1-9]|1[0-2])`;
const DATE = String.raw`${MONTH}-(?:0[1-9]|[12]\d|3[01])`;
const TIME = String.raw`(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?`;
const ZONE = String.raw`(?:Z|[+-](?:0\d|1[0-4]):[0-5]\d)?`;

const FORMS = Object.entries({
  date: DATE + ZONE,
  dateTime: `${DATE}T${TIME}${ZONE}`,
  time: TIME + ZONE,
  gYearMonth: MONTH,
  gYear: String.raw`\d{4}`,
  duration: String.raw`-?P(?=.)(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?=.)(?:\d+H)?(?:\d+M)?(?:\d+(?:\.\d+)?S)?)?`,
}).map(([name, form]) => ({ datatype: xsd(name), form: new RegExp(`^${form}$`) }));

/** ISO 8601 allows what XML Schema does not: a space for the T, no seconds, and a zone without a colon. */
const LOOSE_DATE_TIME =
  /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(?:(Z|UTC)|([+-]\d\d):?(\d\d)?)?$/;

/** A date, time or duration in ISO 8601, with the datatype that its form shows. */
export function timeLiteral(text: string): Literal | undefined {
  const strict = text.replace(
    LOOSE_DATE_TIME,
    (_, date, time, seconds = ':00', utc, hours, minutes = '00') => {
      const zone = hours ? `${hours}:${minutes}` : '';
      return `${date}T${time}${seconds}${utc ? 'Z' : zone}`;
    },
  );
  const datatype = FORMS.find(({ form }) => form.test(strict))?.datatype;
  return datatype && literal(strict, datatype);
}
