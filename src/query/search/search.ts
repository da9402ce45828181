export class Search {
  constructor(_parts: object) {}
}
