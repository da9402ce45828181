export type { Cell, Grid } from '../../extract/grids/grid.js';
export type { Region } from '../../extract/records/regions.js';
export { regionsOf } from '../../extract/records/regions.js';
export { tablesOf } from '../../extract/tables/index.js';
export type { Table } from '../../extract/tables/table.js';
