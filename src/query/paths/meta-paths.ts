export class MetaPaths {
  constructor(_parts: object) {}
}
