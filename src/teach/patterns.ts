export class Patterns {
  constructor(_parts: object) {}
}
