/** The small words in and around people's names, in English, German, French, Spanish, Italian, Portuguese and Dutch. */

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

/** Titles that are also words or initials count only with a dot, or after another title. */
const TITLE = anyOf(`
  prof(?:essor|essorin|essora|esor|esora|esseur|esseure|essore|essoressa|\\.ssa|a)? dr(?:a|s|\\.ssa|\\.in)? doctor
  dott(?:\\.ssa|ore|oressa)? mr mrs ms mx miss sir dame herr frau mme mlle monsieur madame sra srta
  dhr mevr priv\\.-doz univ\\.-prof jun\\.-prof dipl\\.-\\p{L}+ pd(?=\\sdr)
  (?:assoc|asst|associate|assistant|apl|em|hon)(?=\\.?\\sprof) (?:ing|ir|mag|lic|sr|sig|rev|pr|eng|avv)(?=\\.)`);
const TITLE_FIELD = anyOf(`-ing rer nat pol soc phil med jur techn habil h\\.\\s?c mult em sc`);
const DEGREE = anyOf(`
  Ph\\.?\\s?D D\\.?Phil M\\.?\\s?Sc B\\.?\\s?Sc M\\.?Eng B\\.?Eng M\\.?Phil MBA MPH LL\\.?M FRS FRSE OBE MBE CBE Esq`);
/** These are initials in "Weaver, M.D.", so they are degrees only after a name of two words. */
const SHORT_DEGREE = anyOf(`M\\.?D M\\.?A B\\.?A M\\.?S B\\.?S J\\.?D RN`);

/** Sources of patterns. Titles are matched whatever their case. */
export const TITLES = String.raw`(?:${TITLE}(?:\.\s*|\s+|(?=-ing))(?:${TITLE_FIELD}\.\s*)*)+`;
export const LONG_DEGREE = String.raw`,?\s\(?${DEGREE}\.?\)?(?!\p{L})`;
export const DOUBTFUL_DEGREE = String.raw`,\s${SHORT_DEGREE}\.?(?!\p{L})`;
export const GENERATION = String.raw`,?\s(?:Jr|Sr|Jnr|II|III|IV)(?!\p{L})\.?`;
export const PARTICLE = anyOf(`
  van von vom zu zur der den ten ter te op het 't de del della delle degli dei di da dal das do dos du des
  la las le los el al bin ben ibn af av`);
export const CONJUNCTION = anyOf('and & und et y e en');
export const AND_OTHERS = String.raw`,?\s(?:et\.? al\b\.?|and others|u\.\s?a\.|e\.a\.|y otros|e outros|e altri)`;

/** The two titles that show a name to be a person's when nothing else is known of it. */
export const TELLING_TITLE = /^(?:dr|prof)\b/i;
/** The commonest English titles and degrees, in a name that has lost its case and punctuation. */
export const FOLDED_TITLES = /^(?:(?:dr|prof|professor|mr|mrs|ms|sir|dame) )+| (?:phd|ph d|md)$/g;

/** Words, without their accents, that show a phrase to be no person's name. English nouns are in the lexicon. */
export const NOT_IN_NAMES = new RegExp(
  `^${anyOf(`
    univers\\p{L}+ institu\\p{L}+ istituto \\p{L}*(?:schule|zentrum|gruppe|gesellschaft|verein|strasse|straße|straat)
    college school academy labs? laborat\\p{L}+ cent(?:er|re|ro|rum) depart\\p{L}+ dipartimento facul\\p{L}+ fakultat
    group groupe grupo gruppo groep team equipe equipo foundation fondation fundacion fondazione fundacao stiftung stichting
    associa\\p{L}+ asociacion society societe sociedad societa council ministerio museum musee museo library bibliot\\p{L}+
    ecole escuela escola scuola hospital hotel company inc ltd llc gmbh corp press journal conference workshop
    street road avenue rue calle rua piazza room project proje[ck]?to? proyecto progetto
    the our your and of for with in on to about new news home student students
    die das uber uns unser\\p{L}* und fur mit les nos notre et pour sur nuestr[oa]s? sobre para quienes
    il gli chi nostr[oaie] noss[oa]s? onze over ons voor`)}$`,
  'u',
);
