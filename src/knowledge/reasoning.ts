export class Reasoning {
  constructor(_parts: object) {}
}
