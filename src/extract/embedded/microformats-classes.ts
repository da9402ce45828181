/** The class names that open a microformat, and what its kinds and properties are called in schema.org. */

import type { Element } from 'domhandler';

/** Style sheets are full of names like `h-full`, so only the published kinds count. */
export const TYPES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    'h-adr': 'PostalAddress',
    'h-card': 'Person',
    'h-cite': 'CreativeWork',
    'h-entry': 'Article',
    'h-event': 'Event',
    'h-feed': 'DataFeed',
    'h-geo': 'GeoCoordinates',
    'h-item': 'Thing',
    'h-product': 'Product',
    'h-recipe': 'Recipe',
    'h-resume': 'CreativeWork',
    'h-review': 'Review',
    'h-review-aggregate': 'AggregateRating',
  }),
);

/** A property that is not listed keeps its name, in the microformats namespace. */
export const PROPERTIES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    'additional-name': 'additionalName',
    adr: 'address',
    author: 'author',
    average: 'ratingValue',
    bday: 'birthDate',
    best: 'bestRating',
    brand: 'brand',
    category: 'keywords',
    comment: 'comment',
    content: 'text',
    count: 'reviewCount',
    'country-name': 'addressCountry',
    description: 'description',
    duration: 'duration',
    email: 'email',
    end: 'endDate',
    'family-name': 'familyName',
    geo: 'geo',
    'given-name': 'givenName',
    'honorific-prefix': 'honorificPrefix',
    'honorific-suffix': 'honorificSuffix',
    identifier: 'identifier',
    ingredient: 'recipeIngredient',
    instructions: 'recipeInstructions',
    item: 'itemReviewed',
    'job-title': 'jobTitle',
    latitude: 'latitude',
    locality: 'addressLocality',
    location: 'location',
    logo: 'logo',
    longitude: 'longitude',
    name: 'name',
    nickname: 'alternateName',
    note: 'description',
    org: 'affiliation',
    photo: 'image',
    'postal-code': 'postalCode',
    price: 'price',
    published: 'datePublished',
    rating: 'ratingValue',
    region: 'addressRegion',
    review: 'review',
    start: 'startDate',
    'street-address': 'streetAddress',
    summary: 'description',
    tel: 'telephone',
    uid: 'identifier',
    updated: 'dateModified',
    url: 'url',
    worst: 'worstRating',
    yield: 'recipeYield',
  }),
);

export function hasClassAmong(names: Iterable<string>): (element: Element) => boolean {
  const pattern = new RegExp(String.raw`(?:^|\s)(?:${[...names].join('|')})(?:\s|$)`);
  return ({ attribs }) => attribs.class !== undefined && pattern.test(attribs.class);
}

/** Microformats 1. `hfeed`, `adr` and `geo` say too little to count unless they are part of one of these. */
const CLASSIC_ROOTS = ['vcard', 'hentry', 'vevent', 'hproduct', 'hresume', 'hreview', 'hreview-aggregate'];

export const isRoot = hasClassAmong([...TYPES.keys(), ...CLASSIC_ROOTS]);
export const isModernRoot = hasClassAmong(TYPES.keys());
