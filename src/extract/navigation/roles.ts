/** What each section stands for: an individual, a kind of individuals, or else a topic. */

import type { KnownType } from '../../language/labels.js';
import type { Members } from './members.js';
import { MemberFinder } from './members.js';
import { kindNamedBy } from './names.js';
import type { Section } from './sections.js';

export interface Kind {
  /** In the singular. */
  readonly label: string;
  readonly areNames: boolean;
  readonly type?: KnownType;
}

export interface Roles {
  /** Each with the group of siblings that it belongs to. */
  readonly individuals: ReadonlyMap<Section, Members>;
  readonly kinds: ReadonlyMap<Section, Kind>;
}

/** `sections` has parents before their children. */
export function rolesOf(sections: readonly Section[]): Roles {
  const finder = new MemberFinder(sections);
  const individuals = new Map<Section, Members>();
  const membersByHeading = new Map(sections.map((section) => [section, finder.membersOf(section)]));
  for (const [heading, members] of membersByHeading) {
    for (const member of members?.sections ?? []) {
      const known = individuals.get(member);
      const isBetter =
        !known || (known.areNames === members!.areNames ? member.parent === heading : members!.areNames);
      if (isBetter) individuals.set(member, members!);
    }
  }
  const kinds = new Map<Section, Kind>();
  for (const section of sections.slice(1).reverse()) {
    const members = membersByHeading.get(section);
    const kind = members ? kindOf(section, members) : broaderKindOf(section, kinds);
    if (kind && !individuals.has(section)) kinds.set(section, kind);
  }
  return { individuals, kinds };
}

function kindOf({ label: heading }: Section, { areNames, type, concept }: Members): Kind | undefined {
  const named = kindNamedBy(heading, type);
  // With no type to check a heading against, only the concept's own word is safe: "Foreign Languages", but not "Courses".
  const isSafe = !areNames || type !== undefined || named?.toLowerCase().endsWith(concept!.toLowerCase());
  const label = areNames ? named : (named ?? heading);
  return label !== undefined && isSafe ? { label, areNames, type } : undefined;
}

/** "People" is a kind when "Faculty" and "Students" under it are kinds of person. */
function broaderKindOf(
  { label: heading, children }: Section,
  kinds: ReadonlyMap<Section, Kind>,
): Kind | undefined {
  const narrower = children.flatMap((child) => kinds.get(child) ?? []);
  const [first] = narrower;
  if (!first || 2 * narrower.length < children.length) return undefined;
  const label = kindNamedBy(heading, first.type);
  return label === undefined ? undefined : { ...first, label };
}
