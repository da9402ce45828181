/** What the words of a link say about it. */

const MAX_LABEL_LENGTH = 120;

const wholly = (choices: string): RegExp =>
  new RegExp(`^(?:${choices.trim().replace(/\s*\n\s*/g, '|')})$`, 'iu');

/** They say where to go in any series, and nothing of what is there. */
const POINTER = wholly(String.raw`
  (?:next|prev(?:ious)?|first|last|older|newer)(?: (?:page|posts?|entries|article|topic|chapter|section))?
  (?:next|previous):.*|page \d+|\d{1,3}|\P{L}{0,3}|up|(?:go |back |return )?(?:to )?(?:the )?top|(?:go )?back(?: to .*)?
  (?:click |see )?here|(?:read|learn|see|view|show|find out|load) (?:more|all)(?: .*)?|more(?: info(?:rmation)?)?
  continue reading.*|(?:view )?details|link|this(?: page)?|skip to .*|permalink|weiter|zurück|suivant|précédent
`);

/** They do something, and lead to nothing to read. */
const CONTROL = wholly(String.raw`
  (?:log|sign)[ -]?(?:in|on|out|off|up)(?:\W.*)?|register|(?:my |your |create (?:an )?)account|forgot.* password.*|anmelden
  (?:my |view |shopping |add to )(?:cart|basket|bag)|check ?out|wish ?list|(?:un)?subscribe|print view|edit|reply|share(?: on .*)?
`);

/** They are part of any site, and name none of its subjects. */
const UTILITY = wholly(String.raw`
  home(?: ?page)?|(?:main|start|front) page|startseite|accueil|inicio|menu|close|search(?: page)?|site ?map|\p{L}(?: ?[-–] ?\p{L})?
  account|cart|basket|bag|rss(?: feed)?|print|suche|disclaimer|copyright|accessibility(?: statement)?
  privacy(?: \w+)?|cookies?(?: \w+)?|terms(?: (?:of|and|&) \w+)?|legal(?: notices?)?|imprint|impressum|datenschutz\w*
  (?:(?:complete |full )?table of )?contents?|index(?: \W .*)?|(?:general|full) index.*
`);

/** Headings over a list that tell how it is meant, and not what it holds. */
const FRAME = wholly(String.raw`
  (?:\w+ )?(?:navigation|menu|links|pages)|(?:in|on) this .*|(?:see also|related|further|more|other|you (?:may|might)).*
  (?:latest|recent|popular|featured)(?: .*)?|tags|tag cloud|footer|header|sidebar|explore|browse|notes?|.*[.?!]
`);

/** Any section may have one, whatever else it lists. */
const STOCK_SECTION = wholly(String.raw`
  (?:about|contact|join|why|how|getting|introduction|overview|welcome|all)(?: .*)?|summary|preface|conclusion
  faqs?|help|history|news|examples?|glossary|appendix|references|other|miscellaneous
`);

/** Every site has these, and calls to act. They name no subject, though they may head some. */
const COURTESY = wholly(String.raw`
  about(?: us| me)?|who we are|contacts?(?: us| me| sales)?|get in touch|faqs?|help|feedback|advertise(?: with us)?|donate
  (?:apply|buy|shop|order|book|join|donate|start|try|call|enrol+) (?:now|today|online|all|us)\b.*|[#+@].*
  (?:get|request|book|schedule) (?:an? )?(?:free )?(?:demo|quotes?|trial)|über uns|kontakt
`);

const NUMBERING =
  /^(?:(?:chapter|part|appendix|section) (?:\d+|[ivxlc]+|[a-z])[.:]|(?:\d{1,3}|[A-Z](?=\.\d))(?:\.\d+)*\.|\d+(?:\.\d+)+) /i;

/** Without arrows, bullets and a count of items. */
export function tidyLabel(text: string): string {
  const label = text.replace(/^[\s«‹<←»›>→•·|*–—-]+|\s\(\d+\)$/g, '').slice(0, MAX_LABEL_LENGTH);
  return label.replace(/[\s«‹←»›→▾▼¶#|:]+$/, '');
}

export const isPointer = (label: string): boolean => POINTER.test(label);
export const isControl = (label: string): boolean => CONTROL.test(label);
export const isUtility = (label: string): boolean =>
  isPointer(label) || isControl(label) || UTILITY.test(label);
export const isFrame = (label: string): boolean => FRAME.test(label) || isUtility(label);
export const isCourtesy = (label: string): boolean => COURTESY.test(label);
export const isStockSection = (label: string): boolean => STOCK_SECTION.test(label);

export function withoutNumber(label: string): string {
  return label.replace(NUMBERING, '');
}

/** "V." or "A." may be an initial, so it is taken for a number only where the page's title does without it. */
export function withoutLetter(label: string, title: string): string {
  const rest = label.replace(/^(?:[IVXLC]+|[A-Z])\. /, '');
  return isSameLabel(rest, title) ? rest : label;
}

export function isSameLabel(one: string, other: string): boolean {
  return one === other || withoutNumber(one).toLowerCase() === withoutNumber(other).toLowerCase();
}
