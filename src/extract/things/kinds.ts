/**
 * The kinds of thing, each with what shows it and what its fields become. A group is of a kind when the words
 * around it (see cues.ts) and the signs in its fields add up to `ENOUGH`.
 */

export const ENOUGH = 3;

export interface Kind {
  /** In schema.org. */
  readonly type: string;
  /** Other types by which markup shows it. */
  readonly alsoDeclared?: readonly string[];
  /** Points for the meaning of a field, or for a trait such as `image`. Of `a|b`, either will do. */
  readonly signs: Readonly<Record<string, number>>;
  /** It must have one of these. */
  readonly needs?: string;
  /** Where no heading or folder names the kind, it must have one of these. Left out, any signs will do. */
  readonly needsUncued?: string;
  /** From a field's meaning to a property of schema.org. */
  readonly properties: Readonly<Record<string, string>>;
  /** What the first short text that nothing else explains is. */
  readonly fallback?: string;
}

const COMMON = { description: 'description', website: 'url' };
const CONTACT = { ...COMMON, email: 'email', phone: 'telephone', address: 'address' };
const WORK = {
  ...COMMON,
  author: 'author',
  people: 'author',
  editor: 'editor',
  advisor: 'contributor',
  published: 'datePublished',
  date: 'datePublished',
  modified: 'dateModified',
  publisher: 'publisher',
  license: 'license',
  keywords: 'keywords',
  section: 'keywords',
  language: 'inLanguage',
  doi: 'sameAs',
};
/** For the kinds that only their heading or folder can tell: each entry is more than a word in a list. */
const PRESENTED = {
  page: 1,
  'outsideLink|website|button': 1,
  'link|outsideLink': 0.5,
  description: 0.5,
  image: 0.5,
};

/** For a class of the site's own: what a label means whatever the thing is. */
export const OF_ANY_THING: Readonly<Record<string, string>> = {
  ...CONTACT,
  price: 'offers',
  license: 'license',
};

export const KINDS = {
  person: {
    type: 'Person',
    alsoDeclared: ['ProfilePage'],
    signs: { names: 1.5, role: 2, email: 1, phone: 0.5, orcid: 2, interests: 1, image: 1, organization: 1 },
    properties: {
      ...CONTACT,
      role: 'jobTitle',
      organization: 'affiliation',
      interests: 'knowsAbout',
      keywords: 'knowsAbout',
      orcid: 'sameAs',
    },
  },
  publication: {
    type: 'ScholarlyArticle',
    signs: { 'author|people': 1, 'date|published': 0.5, venue: 1.5, doi: 2, 'citation|appeared': 1 },
    needs: 'author|people|sure venue|doi',
    needsUncued: 'citation|doi|sure venue|appeared',
    properties: { ...WORK, venue: 'isPartOf', isbn: 'isbn', pages: 'pagination' },
    fallback: 'venue',
  },
  book: {
    type: 'Book',
    signs: {
      'author|people': 1,
      isbn: 2.5,
      publisher: 1,
      pages: 1,
      cited: 1,
      posted: -2,
      page: 0.5,
      image: 0.5,
    },
    needs: 'author|people|isbn|publisher',
    properties: {
      ...WORK,
      organization: 'publisher',
      venue: 'publisher',
      translator: 'translator',
      illustrator: 'illustrator',
      isbn: 'isbn',
      pages: 'numberOfPages',
      category: 'genre',
      price: 'offers',
    },
  },
  event: {
    type: 'Event',
    alsoDeclared: ['MusicEvent', 'EducationEvent', 'BusinessEvent', 'SocialEvent', 'TheaterEvent'],
    signs: { 'date|start': 1, time: 1, 'place|venue|address': 1, speaker: 1.5, people: 1, price: 0.5 },
    needs: 'sure date|start|time|speaker',
    needsUncued: 'speaker|labelled date|labelled start|labelled venue',
    properties: {
      ...COMMON,
      start: 'startDate',
      date: 'startDate',
      time: 'startDate',
      end: 'endDate',
      place: 'location',
      venue: 'location',
      address: 'location',
      speaker: 'performer',
      people: 'performer',
      author: 'performer',
      organizer: 'organizer',
      price: 'offers',
      keywords: 'keywords',
      language: 'inLanguage',
    },
  },
  course: {
    type: 'Course',
    needsUncued: 'credits',
    signs: { ...PRESENTED, code: 1, credits: 2, 'speaker|people': 1, prerequisites: 1, 'time|date': 0.5 },
    properties: {
      ...COMMON,
      code: 'courseCode',
      credits: 'numberOfCredits',
      speaker: 'instructor',
      people: 'instructor',
      leader: 'instructor',
      author: 'author',
      prerequisites: 'coursePrerequisites',
      organization: 'provider',
      language: 'inLanguage',
      keywords: 'keywords',
      price: 'offers',
    },
  },
  job: {
    type: 'JobPosting',
    needsUncued: 'salary|employment|hinted',
    signs: {
      organization: 0.5,
      place: 0.5,
      'published|date': 0.5,
      deadline: 1,
      salary: 1.5,
      employment: 1.5,
      jobNames: 1,
      page: 0.5,
    },
    properties: {
      ...COMMON,
      organization: 'hiringOrganization',
      place: 'jobLocation',
      address: 'jobLocation',
      published: 'datePosted',
      date: 'datePosted',
      deadline: 'validThrough',
      salary: 'baseSalary',
      employment: 'employmentType',
      keywords: 'skills',
      email: 'applicationContact',
    },
    fallback: 'organization',
  },
  recipe: {
    type: 'Recipe',
    signs: { ingredients: 2, steps: 1, yield: 1, 'prepTime|cookTime|totalTime': 1, page: 0.5, image: 0.5 },
    properties: {
      ...WORK,
      ingredients: 'recipeIngredient',
      steps: 'recipeInstructions',
      yield: 'recipeYield',
      prepTime: 'prepTime',
      cookTime: 'cookTime',
      totalTime: 'totalTime',
      cuisine: 'recipeCuisine',
      category: 'recipeCategory',
      section: 'recipeCategory',
    },
  },
  product: {
    type: 'Product',
    signs: { price: 2, sku: 1.5, brand: 1, cart: 1, image: 0.5, 'page|link': 0.5, description: 0.25 },
    needs: 'price|sku|brand|cart|page|description',
    properties: {
      ...COMMON,
      price: 'offers',
      sku: 'sku',
      brand: 'brand',
      category: 'category',
      section: 'category',
      keywords: 'keywords',
    },
  },
  dataset: {
    type: 'Dataset',
    needs: 'page|outsideLink|website|button|license|format|coverage|publisher|organization|doi',
    needsUncued: 'hinted',
    signs: { ...PRESENTED, license: 1, 'publisher|organization': 0.5, format: 1, coverage: 1 },
    properties: {
      ...WORK,
      author: 'creator',
      people: 'creator',
      organization: 'publisher',
      format: 'encodingFormat',
      coverage: 'spatialCoverage',
      category: 'genre',
      version: 'version',
    },
  },
  software: {
    type: 'SoftwareApplication',
    needsUncued: 'programmingLanguage|hinted',
    alsoDeclared: ['SoftwareSourceCode', 'WebApplication'],
    signs: { ...PRESENTED, license: 1, programmingLanguage: 1.5, repository: 1, version: 0.5, platform: 0.5 },
    properties: {
      ...WORK,
      member: 'contributor',
      programmingLanguage: 'programmingLanguage',
      language: 'programmingLanguage',
      platform: 'operatingSystem',
      version: 'softwareVersion',
      repository: 'codeRepository',
      category: 'applicationCategory',
    },
  },
  project: {
    type: 'Project',
    needsUncued: 'funder',
    alsoDeclared: ['ResearchProject'],
    signs: {
      ...PRESENTED,
      funder: 1.5,
      description: 1,
      headed: 0.5,
      'member|leader|people': 0.5,
      'start|end|sure date': 0.5,
      // Groups show their papers as their projects.
      appeared: -3,
    },
    properties: {
      ...COMMON,
      member: 'member',
      leader: 'member',
      people: 'member',
      author: 'member',
      funder: 'funder',
      start: 'foundingDate',
      end: 'dissolutionDate',
      keywords: 'keywords',
    },
  },
  place: {
    type: 'Place',
    alsoDeclared: ['Restaurant', 'Library', 'Museum', 'TouristAttraction', 'LocalBusiness'],
    signs: { address: 1, phone: 0.5, hours: 1, placeNames: 1.5, page: 0.5, 'image|description': 0.5 },
    needs: 'address|phone|hours|placeNames|place|image',
    properties: { ...CONTACT, place: 'address', leader: 'employee', keywords: 'keywords' },
  },
  organization: {
    type: 'Organization',
    needsUncued: 'hinted',
    signs: { ...PRESENTED, organizationNames: 1, 'email|phone|address': 0.5 },
    properties: { ...CONTACT, place: 'location', leader: 'employee', member: 'member', people: 'member' },
  },
} as const satisfies Record<string, Kind>;

export type KindName = keyof typeof KINDS;

export const KIND_NAMES = Object.keys(KINDS) as KindName[];

export function kindOf(name: string): Kind | undefined {
  return Object.hasOwn(KINDS, name) ? KINDS[name as KindName] : undefined;
}

/** How a property's values are read. Any other is one text. */
const FORMS = {
  people: 'author creator editor translator illustrator contributor performer instructor member employee',
  organization: 'affiliation publisher organizer funder hiringOrganization provider brand',
  place: 'location jobLocation',
  venue: 'isPartOf',
  role: 'jobTitle',
  date: 'datePublished dateModified datePosted validThrough startDate endDate foundingDate dissolutionDate',
  list: 'keywords knowsAbout skills license programmingLanguage operatingSystem encodingFormat genre category recipeCategory applicationCategory inLanguage',
  lines: 'recipeIngredient recipeInstructions',
  duration: 'prepTime cookTime totalTime',
  link: 'url codeRepository',
  identifier: 'sameAs',
  email: 'email applicationContact',
  phone: 'telephone',
  price: 'offers',
  isbn: 'isbn',
  number: 'numberOfPages numberOfCredits',
  description: 'description',
} as const;

export type Form = keyof typeof FORMS | 'text';

const FORM_BY_PROPERTY = new Map(
  Object.entries(FORMS).flatMap(([form, properties]) =>
    properties.split(' ').map((name) => [name, form as Form]),
  ),
);

export function formOf(property: string): Form {
  return FORM_BY_PROPERTY.get(property) ?? 'text';
}
