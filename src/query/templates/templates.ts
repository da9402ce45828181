export class Templates {
  constructor(_parts: object) {}
}
