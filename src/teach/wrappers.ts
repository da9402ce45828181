export class Wrappers {
  constructor(_parts: object) {}
}
