export class Topics {
  constructor(_parts: object) {}
}
