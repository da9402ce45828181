export class Crawls {
  constructor(_parts: object) {}
}
