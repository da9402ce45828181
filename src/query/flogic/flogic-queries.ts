export class FLogicQueries {
  constructor(_parts: object) {}
}
