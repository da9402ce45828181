export class TableSearch {
  constructor(_parts: object) {}
}
