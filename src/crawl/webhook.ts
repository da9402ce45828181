export interface Notice {
  readonly event: 'registration' | 'provider-failing' | 'removal-held';
  readonly providerId: string;
  readonly message: string;
}

export class Webhook {
  constructor(_parts: object) {}

  /** Never throws, and does not wait for the receiver. */
  notify(_notice: Notice): void {}
}
