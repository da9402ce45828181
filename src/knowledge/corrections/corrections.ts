export class Corrections {
  constructor(_parts: object) {}
}
